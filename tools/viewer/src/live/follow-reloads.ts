const POLL_MS = 400;
const NAME_KEY = 'fraynet-rejoin';

/**
 * Under `dev --watch`: loads the page again once another version of the game is served. Returns the name under which
 * the player was playing before that, if it was.
 */
export function followReloads(version: string, playerName: () => string | undefined): string | undefined {
  async function poll(): Promise<void> {
    const response = await fetch('/version').catch(() => undefined);
    const served = response?.ok ? await response.text().catch(() => version) : version;
    if (served === version) {
      setTimeout(() => void poll(), POLL_MS);
      return;
    }
    const name = playerName();
    if (name !== undefined) sessionStorage.setItem(NAME_KEY, name);
    location.reload();
  }
  void poll();
  const name = sessionStorage.getItem(NAME_KEY) ?? undefined;
  sessionStorage.removeItem(NAME_KEY);
  return name;
}
