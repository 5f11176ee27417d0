// For what throws where storage is blocked or full, or a frame lacks a permission, and can be done without.
export function attempt(action) {
  try {
    return action();
  } catch {}
}
