//! How a message is refused.

/// Something that no honest peer sends. Its sender is ignored from then on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ProtocolViolation(pub &'static str);

pub(crate) fn require(condition: bool, otherwise: &'static str) -> Result<(), ProtocolViolation> {
    condition.then_some(()).ok_or(ProtocolViolation(otherwise))
}
