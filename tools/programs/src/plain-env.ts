/** These say where programs and the addon are found, and configure no command. */
const KEPT = /^FRAYNET_(SANITIZED|CHROMIUM|(NATS_SERVER|JAEGER)(_MIRROR)?)$/;

/** This process's variables, less those that would point a command at the developer's own cluster or collector. */
export function envWithoutSettings(): NodeJS.ProcessEnv {
  const isSetting = (name: string): boolean => /^(FRAYNET|OTEL)_/.test(name) && !KEPT.test(name);
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !isSetting(name)));
}
