/** The command was called wrongly, as opposed to having failed. It ends with exit code 2. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}
