/**
 * Wraps a check so that only one run of it is under way. Each caller gets the result of a run that began after its call,
 * and all who call during one run share the next.
 */
export function shareRuns<T>(run: () => Promise<T>): () => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  let next: Promise<T> | undefined;
  return () => {
    if (next) return next;
    const result = last.then(() => {
      next = undefined;
      return run();
    });
    last = result.catch(() => undefined);
    return (next = result);
  };
}
