export { GatewayCore } from './gateway-core.ts';
export type { ClaimOutcome, GatewayCoreOptions, GatewayPorts, GatewaySettings } from './gateway-options.ts';
export { startGateway, type Gateway, type GatewayOptions } from './start-gateway.ts';
