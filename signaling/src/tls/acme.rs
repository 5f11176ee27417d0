//! Orders a certificate. The challenge is TLS-ALPN-01, so a success also shows that port 443 is open.

use std::sync::Arc;
use std::time::Duration;

use instant_acme::{
    Account, AuthorizationStatus, ChallengeType, Error, Identifier, Key, NewOrder, Order,
    OrderStatus, Problem, RetryPolicy,
};
use rcgen::{CertificateParams, CustomExtension, KeyPair};
use rustls::crypto::ring;
use rustls::pki_types::{PrivateKeyDer, PrivatePkcs8KeyDer};
use rustls::sign::CertifiedKey;
use tokio::{net, time};
use url::Url;

use super::CertificateError;

const POLLING: RetryPolicy = RetryPolicy::new().backoff(1.3).timeout(Duration::from_secs(90));
/// How long the authority may take over its first answers, and over the whole order.
const CONTACT: Duration = Duration::from_secs(20);
const ORDERING: Duration = Duration::from_secs(240);

/// Gives a new key and its chain, in PEM. Meanwhile `answer` is told what to show the authority.
pub async fn order(
    directory: &Url,
    account_key: (Key, PrivateKeyDer<'static>),
    domain: &str,
    answer: impl Fn(Option<Arc<CertifiedKey>>),
) -> Result<String, CertificateError> {
    let ordered = async {
        let account = Account::builder()?.create_from_key(account_key, directory.to_string());
        let (account, _) =
            time::timeout(CONTACT, account).await.or(Err(Error::Timeout(None)))??;
        let mut order =
            account.new_order(&NewOrder::new(&[Identifier::Dns(domain.into())])).await?;
        authorize(&mut order, domain, &answer).await?;
        Ok(order.finalize().await? + &order.poll_certificate(&POLLING).await?)
    };
    let ordered = time::timeout(ORDERING, ordered).await.unwrap_or(Err(Error::Timeout(None)));
    answer(None);
    match ordered {
        Ok(pem) => Ok(pem),
        Err(Error::Api(problem)) => Err(explain(domain, problem).await),
        Err(Error::Timeout(_)) => {
            Err(CertificateError::Authority(format!("{directory} does not answer")))
        }
        Err(error) => {
            let causes =
                std::iter::successors(Some(&error as &dyn std::error::Error), |it| it.source());
            let cause = causes.last().map(|it| it.to_string()).unwrap_or_default();
            Err(CertificateError::Authority(format!("{directory}: {cause}")))
        }
    }
}

async fn authorize(
    order: &mut Order,
    domain: &str,
    answer: impl Fn(Option<Arc<CertifiedKey>>),
) -> Result<(), Error> {
    let mut authorizations = order.authorizations();
    while let Some(mut authorization) = authorizations.next().await.transpose()? {
        if authorization.status == AuthorizationStatus::Pending {
            let challenge = authorization.challenge(ChallengeType::TlsAlpn01);
            let mut challenge = challenge.ok_or(Error::Unsupported("TLS-ALPN-01"))?;
            let key = challenge_key(domain, challenge.key_authorization().digest().as_ref());
            answer(Some(Arc::new(key.ok_or(Error::Crypto)?)));
            challenge.set_ready().await?;
        }
    }
    let failure = match order.poll_ready(&POLLING).await {
        Ok(OrderStatus::Ready) => return Ok(()),
        Ok(_) => Error::Str("the reason for a failed order"),
        Err(error) => error,
    };
    // The order only says that a challenge failed, and the challenge says why.
    let mut authorizations = order.authorizations();
    while let Some(mut authorization) = authorizations.next().await.transpose()? {
        if let Some(problem) =
            authorization.refresh().await?.challenges.iter().find_map(|it| it.error.clone())
        {
            return Err(problem.into());
        }
    }
    Err(failure)
}

fn challenge_key(domain: &str, digest: &[u8]) -> Option<CertifiedKey> {
    let (key, mut params) =
        (KeyPair::generate().ok()?, CertificateParams::new([domain.into()]).ok()?);
    params.custom_extensions.push(CustomExtension::new_acme_identifier(digest));
    let chain = vec![params.self_signed(&key).ok()?.der().clone()];
    let signer = ring::sign::any_ecdsa_type(&PrivatePkcs8KeyDer::from(key.serialize_der()).into());
    Some(CertifiedKey::new(chain, signer.ok()?))
}

async fn explain(domain: &str, problem: Problem) -> CertificateError {
    let detail =
        Vec::from_iter(problem.detail.iter().flat_map(|it| it.split_whitespace())).join(" ");
    let kind = problem.r#type.as_deref().and_then(|it| it.rsplit(':').next()).unwrap_or_default();
    let (name, is_known_here) = (domain.to_owned(), net::lookup_host((domain, 0)).await.is_ok());
    match kind {
        "dns" => CertificateError::NoAddress(name, detail),
        // Authorities differ in what they call a name without an address, and a closed port.
        "connection" | "malformed" if !is_known_here => CertificateError::NoAddress(name, detail),
        "connection" => CertificateError::Unreachable(name, detail),
        "unauthorized" if detail.starts_with("Failed to connect") => {
            CertificateError::Unreachable(name, detail)
        }
        "tls" | "unauthorized" | "incorrectResponse" => CertificateError::OtherServer(name, detail),
        _ => CertificateError::Refused(name, detail),
    }
}
