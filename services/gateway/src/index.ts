export { GatewayCore } from './gateway-core.ts';
export { startGateway, type Gateway } from './start-gateway.ts';
