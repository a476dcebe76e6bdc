import * as $protobuf from "protobufjs/minimal.js";
import Long = require("long");

/** Namespace fraynet. */
export namespace fraynet {

    /** Namespace bus. */
    namespace bus {

        /** Namespace v1. */
        namespace v1 {

            /**
             * Properties of an Envelope.
             * @deprecated Use fraynet.bus.v1.Envelope.$Properties instead.
             */
            interface IEnvelope extends fraynet.bus.v1.Envelope.$Properties {
            }

            /** Represents an Envelope. */
            class Envelope {

                /**
                 * Constructs a new Envelope.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Envelope.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Envelope version. */
                version: number;

                /** Envelope sender. */
                sender: string;

                /** Envelope part. */
                part?: (fraynet.bus.v1.Part.$Properties|null);

                /** Envelope zoneBeacon. */
                zoneBeacon?: (fraynet.bus.v1.ZoneBeacon.$Properties|null);

                /** Envelope aoiBeacon. */
                aoiBeacon?: (fraynet.bus.v1.AoiBeacon.$Properties|null);

                /** Envelope uplink. */
                uplink?: (fraynet.bus.v1.Uplink.$Properties|null);

                /** Envelope downlink. */
                downlink?: (fraynet.bus.v1.Downlink.$Properties|null);

                /** Envelope regionState. */
                regionState?: (fraynet.bus.v1.RegionState.$Properties|null);

                /** Envelope resync. */
                resync?: (fraynet.bus.v1.Resync.$Properties|null);

                /** Envelope reports. */
                reports?: (fraynet.bus.v1.Reports.$Properties|null);

                /** Envelope batches. */
                batches?: (fraynet.bus.v1.Batches.$Properties|null);

                /** Envelope gatewayBeacon. */
                gatewayBeacon?: (fraynet.bus.v1.GatewayBeacon.$Properties|null);

                /** Envelope body. */
                body?: ("part"|"zoneBeacon"|"aoiBeacon"|"uplink"|"downlink"|"regionState"|"resync"|"reports"|"batches"|"gatewayBeacon");

                /**
                 * Encodes the specified Envelope message. Does not implicitly {@link fraynet.bus.v1.Envelope.verify|verify} messages.
                 * @param message Envelope message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Envelope.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an Envelope message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Envelope & fraynet.bus.v1.Envelope.$Shape} Envelope
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Envelope & fraynet.bus.v1.Envelope.$Shape;
            }

            namespace Envelope {

                /** Properties of an Envelope. */
                interface $Properties {

                    /** Envelope version */
                    version?: (number|null);

                    /** Envelope sender */
                    sender?: (string|null);

                    /** Envelope part */
                    part?: (fraynet.bus.v1.Part.$Properties|null);

                    /** Envelope zoneBeacon */
                    zoneBeacon?: (fraynet.bus.v1.ZoneBeacon.$Properties|null);

                    /** Envelope aoiBeacon */
                    aoiBeacon?: (fraynet.bus.v1.AoiBeacon.$Properties|null);

                    /** Envelope uplink */
                    uplink?: (fraynet.bus.v1.Uplink.$Properties|null);

                    /** Envelope downlink */
                    downlink?: (fraynet.bus.v1.Downlink.$Properties|null);

                    /** Envelope regionState */
                    regionState?: (fraynet.bus.v1.RegionState.$Properties|null);

                    /** Envelope resync */
                    resync?: (fraynet.bus.v1.Resync.$Properties|null);

                    /** Envelope reports */
                    reports?: (fraynet.bus.v1.Reports.$Properties|null);

                    /** Envelope batches */
                    batches?: (fraynet.bus.v1.Batches.$Properties|null);

                    /** Envelope gatewayBeacon */
                    gatewayBeacon?: (fraynet.bus.v1.GatewayBeacon.$Properties|null);

                    /** Envelope body */
                    body?: ("part"|"zoneBeacon"|"aoiBeacon"|"uplink"|"downlink"|"regionState"|"resync"|"reports"|"batches"|"gatewayBeacon");

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Narrowed shape of an Envelope. */
                type $Shape = {
                  version?: number|null;
                  sender?: string|null;
                  part?: fraynet.bus.v1.Part.$Shape|null;
                  zoneBeacon?: fraynet.bus.v1.ZoneBeacon.$Shape|null;
                  aoiBeacon?: fraynet.bus.v1.AoiBeacon.$Shape|null;
                  uplink?: fraynet.bus.v1.Uplink.$Shape|null;
                  downlink?: fraynet.bus.v1.Downlink.$Shape|null;
                  regionState?: fraynet.bus.v1.RegionState.$Shape|null;
                  resync?: fraynet.bus.v1.Resync.$Shape|null;
                  reports?: fraynet.bus.v1.Reports.$Shape|null;
                  batches?: fraynet.bus.v1.Batches.$Shape|null;
                  gatewayBeacon?: fraynet.bus.v1.GatewayBeacon.$Shape|null;
                  $unknowns?: Uint8Array[];
                } & (
                  ({ body?: undefined; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplink?: null; downlink?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null }|{ body?: "part"; part: fraynet.bus.v1.Part.$Shape; zoneBeacon?: null; aoiBeacon?: null; uplink?: null; downlink?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null }|{ body?: "zoneBeacon"; part?: null; zoneBeacon: fraynet.bus.v1.ZoneBeacon.$Shape; aoiBeacon?: null; uplink?: null; downlink?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null }|{ body?: "aoiBeacon"; part?: null; zoneBeacon?: null; aoiBeacon: fraynet.bus.v1.AoiBeacon.$Shape; uplink?: null; downlink?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null }|{ body?: "uplink"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplink: fraynet.bus.v1.Uplink.$Shape; downlink?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null }|{ body?: "downlink"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplink?: null; downlink: fraynet.bus.v1.Downlink.$Shape; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null }|{ body?: "regionState"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplink?: null; downlink?: null; regionState: fraynet.bus.v1.RegionState.$Shape; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null }|{ body?: "resync"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplink?: null; downlink?: null; regionState?: null; resync: fraynet.bus.v1.Resync.$Shape; reports?: null; batches?: null; gatewayBeacon?: null }|{ body?: "reports"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplink?: null; downlink?: null; regionState?: null; resync?: null; reports: fraynet.bus.v1.Reports.$Shape; batches?: null; gatewayBeacon?: null }|{ body?: "batches"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplink?: null; downlink?: null; regionState?: null; resync?: null; reports?: null; batches: fraynet.bus.v1.Batches.$Shape; gatewayBeacon?: null }|{ body?: "gatewayBeacon"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplink?: null; downlink?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon: fraynet.bus.v1.GatewayBeacon.$Shape })
                );
            }

            /**
             * Properties of a Part.
             * @deprecated Use fraynet.bus.v1.Part.$Properties instead.
             */
            interface IPart extends fraynet.bus.v1.Part.$Properties {
            }

            /** Represents a Part. */
            class Part {

                /**
                 * Constructs a new Part.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Part.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Part message. */
                message: number;

                /** Part index. */
                index: number;

                /** Part count. */
                count: number;

                /** Part bytes. */
                bytes: Uint8Array;

                /**
                 * Encodes the specified Part message. Does not implicitly {@link fraynet.bus.v1.Part.verify|verify} messages.
                 * @param message Part message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Part.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Part message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Part & fraynet.bus.v1.Part.$Shape} Part
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Part & fraynet.bus.v1.Part.$Shape;
            }

            namespace Part {

                /** Properties of a Part. */
                interface $Properties {

                    /** Part message */
                    message?: (number|null);

                    /** Part index */
                    index?: (number|null);

                    /** Part count */
                    count?: (number|null);

                    /** Part bytes */
                    bytes?: (Uint8Array|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Part. */
                type $Shape = fraynet.bus.v1.Part.$Properties;
            }

            /**
             * Properties of a ZoneBeacon.
             * @deprecated Use fraynet.bus.v1.ZoneBeacon.$Properties instead.
             */
            interface IZoneBeacon extends fraynet.bus.v1.ZoneBeacon.$Properties {
            }

            /** Represents a ZoneBeacon. */
            class ZoneBeacon {

                /**
                 * Constructs a new ZoneBeacon.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.ZoneBeacon.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** ZoneBeacon region. */
                region: number;

                /** ZoneBeacon epoch. */
                epoch: number;

                /** ZoneBeacon tickTime. */
                tickTime: number;

                /** ZoneBeacon tickHz. */
                tickHz: number;

                /** ZoneBeacon sendHz. */
                sendHz: number;

                /**
                 * Encodes the specified ZoneBeacon message. Does not implicitly {@link fraynet.bus.v1.ZoneBeacon.verify|verify} messages.
                 * @param message ZoneBeacon message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.ZoneBeacon.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a ZoneBeacon message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.ZoneBeacon & fraynet.bus.v1.ZoneBeacon.$Shape} ZoneBeacon
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.ZoneBeacon & fraynet.bus.v1.ZoneBeacon.$Shape;
            }

            namespace ZoneBeacon {

                /** Properties of a ZoneBeacon. */
                interface $Properties {

                    /** ZoneBeacon region */
                    region?: (number|null);

                    /** ZoneBeacon epoch */
                    epoch?: (number|null);

                    /** ZoneBeacon tickTime */
                    tickTime?: (number|null);

                    /** ZoneBeacon tickHz */
                    tickHz?: (number|null);

                    /** ZoneBeacon sendHz */
                    sendHz?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a ZoneBeacon. */
                type $Shape = fraynet.bus.v1.ZoneBeacon.$Properties;
            }

            /**
             * Properties of an AoiBeacon.
             * @deprecated Use fraynet.bus.v1.AoiBeacon.$Properties instead.
             */
            interface IAoiBeacon extends fraynet.bus.v1.AoiBeacon.$Properties {
            }

            /** Represents an AoiBeacon. */
            class AoiBeacon {

                /**
                 * Constructs a new AoiBeacon.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.AoiBeacon.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** AoiBeacon viewers. */
                viewers: number;

                /**
                 * Encodes the specified AoiBeacon message. Does not implicitly {@link fraynet.bus.v1.AoiBeacon.verify|verify} messages.
                 * @param message AoiBeacon message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.AoiBeacon.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an AoiBeacon message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.AoiBeacon & fraynet.bus.v1.AoiBeacon.$Shape} AoiBeacon
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.AoiBeacon & fraynet.bus.v1.AoiBeacon.$Shape;
            }

            namespace AoiBeacon {

                /** Properties of an AoiBeacon. */
                interface $Properties {

                    /** AoiBeacon viewers */
                    viewers?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of an AoiBeacon. */
                type $Shape = fraynet.bus.v1.AoiBeacon.$Properties;
            }

            /**
             * Properties of a GatewayBeacon.
             * @deprecated Use fraynet.bus.v1.GatewayBeacon.$Properties instead.
             */
            interface IGatewayBeacon extends fraynet.bus.v1.GatewayBeacon.$Properties {
            }

            /** Represents a GatewayBeacon. */
            class GatewayBeacon {

                /**
                 * Constructs a new GatewayBeacon.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.GatewayBeacon.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** GatewayBeacon addresses. */
                addresses: string[];

                /** GatewayBeacon connections. */
                connections: number;

                /** GatewayBeacon maxConnections. */
                maxConnections: number;

                /** GatewayBeacon isOpen. */
                isOpen: boolean;

                /** GatewayBeacon tickTime. */
                tickTime: number;

                /** GatewayBeacon tickHz. */
                tickHz: number;

                /**
                 * Encodes the specified GatewayBeacon message. Does not implicitly {@link fraynet.bus.v1.GatewayBeacon.verify|verify} messages.
                 * @param message GatewayBeacon message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.GatewayBeacon.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a GatewayBeacon message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.GatewayBeacon & fraynet.bus.v1.GatewayBeacon.$Shape} GatewayBeacon
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.GatewayBeacon & fraynet.bus.v1.GatewayBeacon.$Shape;
            }

            namespace GatewayBeacon {

                /** Properties of a GatewayBeacon. */
                interface $Properties {

                    /** GatewayBeacon addresses */
                    addresses?: (string[]|null);

                    /** GatewayBeacon connections */
                    connections?: (number|null);

                    /** GatewayBeacon maxConnections */
                    maxConnections?: (number|null);

                    /** GatewayBeacon isOpen */
                    isOpen?: (boolean|null);

                    /** GatewayBeacon tickTime */
                    tickTime?: (number|null);

                    /** GatewayBeacon tickHz */
                    tickHz?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a GatewayBeacon. */
                type $Shape = fraynet.bus.v1.GatewayBeacon.$Properties;
            }

            /**
             * Properties of an Uplink.
             * @deprecated Use fraynet.bus.v1.Uplink.$Properties instead.
             */
            interface IUplink extends fraynet.bus.v1.Uplink.$Properties {
            }

            /** Represents an Uplink. */
            class Uplink {

                /**
                 * Constructs a new Uplink.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Uplink.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Uplink stream. */
                stream: number;

                /** Uplink slice. */
                slice?: (fraynet.bus.v1.StreamSlice.$Properties|null);

                /** Uplink inputs. */
                inputs: Uint8Array;

                /**
                 * Encodes the specified Uplink message. Does not implicitly {@link fraynet.bus.v1.Uplink.verify|verify} messages.
                 * @param message Uplink message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Uplink.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an Uplink message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Uplink & fraynet.bus.v1.Uplink.$Shape} Uplink
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Uplink & fraynet.bus.v1.Uplink.$Shape;
            }

            namespace Uplink {

                /** Properties of an Uplink. */
                interface $Properties {

                    /** Uplink stream */
                    stream?: (number|null);

                    /** Uplink slice */
                    slice?: (fraynet.bus.v1.StreamSlice.$Properties|null);

                    /** Uplink inputs */
                    inputs?: (Uint8Array|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of an Uplink. */
                type $Shape = {
                  stream?: number|null;
                  slice?: fraynet.bus.v1.StreamSlice.$Shape|null;
                  inputs?: Uint8Array|null;
                  $unknowns?: Uint8Array[];
                };
            }

            /**
             * Properties of a Downlink.
             * @deprecated Use fraynet.bus.v1.Downlink.$Properties instead.
             */
            interface IDownlink extends fraynet.bus.v1.Downlink.$Properties {
            }

            /** Represents a Downlink. */
            class Downlink {

                /**
                 * Constructs a new Downlink.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Downlink.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Downlink region. */
                region: number;

                /** Downlink epoch. */
                epoch: number;

                /** Downlink tick. */
                tick: number;

                /** Downlink stream. */
                stream: number;

                /** Downlink reset. */
                reset: boolean;

                /** Downlink slice. */
                slice?: (fraynet.bus.v1.StreamSlice.$Properties|null);

                /**
                 * Encodes the specified Downlink message. Does not implicitly {@link fraynet.bus.v1.Downlink.verify|verify} messages.
                 * @param message Downlink message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Downlink.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Downlink message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Downlink & fraynet.bus.v1.Downlink.$Shape} Downlink
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Downlink & fraynet.bus.v1.Downlink.$Shape;
            }

            namespace Downlink {

                /** Properties of a Downlink. */
                interface $Properties {

                    /** Downlink region */
                    region?: (number|null);

                    /** Downlink epoch */
                    epoch?: (number|null);

                    /** Downlink tick */
                    tick?: (number|null);

                    /** Downlink stream */
                    stream?: (number|null);

                    /** Downlink reset */
                    reset?: (boolean|null);

                    /** Downlink slice */
                    slice?: (fraynet.bus.v1.StreamSlice.$Properties|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Downlink. */
                type $Shape = {
                  region?: number|null;
                  epoch?: number|null;
                  tick?: number|null;
                  stream?: number|null;
                  reset?: boolean|null;
                  slice?: fraynet.bus.v1.StreamSlice.$Shape|null;
                  $unknowns?: Uint8Array[];
                };
            }

            /**
             * Properties of a StreamSlice.
             * @deprecated Use fraynet.bus.v1.StreamSlice.$Properties instead.
             */
            interface IStreamSlice extends fraynet.bus.v1.StreamSlice.$Properties {
            }

            /** Represents a StreamSlice. */
            class StreamSlice {

                /**
                 * Constructs a new StreamSlice.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.StreamSlice.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** StreamSlice first. */
                first: number;

                /** StreamSlice ack. */
                ack: number;

                /** StreamSlice events. */
                events: fraynet.bus.v1.SessionEvent.$Properties[];

                /**
                 * Encodes the specified StreamSlice message. Does not implicitly {@link fraynet.bus.v1.StreamSlice.verify|verify} messages.
                 * @param message StreamSlice message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.StreamSlice.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a StreamSlice message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.StreamSlice & fraynet.bus.v1.StreamSlice.$Shape} StreamSlice
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.StreamSlice & fraynet.bus.v1.StreamSlice.$Shape;
            }

            namespace StreamSlice {

                /** Properties of a StreamSlice. */
                interface $Properties {

                    /** StreamSlice first */
                    first?: (number|null);

                    /** StreamSlice ack */
                    ack?: (number|null);

                    /** StreamSlice events */
                    events?: (fraynet.bus.v1.SessionEvent.$Properties[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a StreamSlice. */
                type $Shape = {
                  first?: number|null;
                  ack?: number|null;
                  events?: fraynet.bus.v1.SessionEvent.$Shape[]|null;
                  $unknowns?: Uint8Array[];
                };
            }

            /**
             * Properties of a SessionEvent.
             * @deprecated Use fraynet.bus.v1.SessionEvent.$Properties instead.
             */
            interface ISessionEvent extends fraynet.bus.v1.SessionEvent.$Properties {
            }

            /** Represents a SessionEvent. */
            class SessionEvent {

                /**
                 * Constructs a new SessionEvent.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.SessionEvent.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** SessionEvent connection. */
                connection: number;

                /** SessionEvent join. */
                join?: (fraynet.bus.v1.Join.$Properties|null);

                /** SessionEvent accept. */
                accept?: (fraynet.bus.v1.Accept.$Properties|null);

                /** SessionEvent data. */
                data?: (fraynet.bus.v1.Data.$Properties|null);

                /** SessionEvent close. */
                close?: (fraynet.bus.v1.Close.$Properties|null);

                /** SessionEvent body. */
                body?: ("join"|"accept"|"data"|"close");

                /**
                 * Encodes the specified SessionEvent message. Does not implicitly {@link fraynet.bus.v1.SessionEvent.verify|verify} messages.
                 * @param message SessionEvent message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.SessionEvent.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a SessionEvent message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.SessionEvent & fraynet.bus.v1.SessionEvent.$Shape} SessionEvent
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.SessionEvent & fraynet.bus.v1.SessionEvent.$Shape;
            }

            namespace SessionEvent {

                /** Properties of a SessionEvent. */
                interface $Properties {

                    /** SessionEvent connection */
                    connection?: (number|null);

                    /** SessionEvent join */
                    join?: (fraynet.bus.v1.Join.$Properties|null);

                    /** SessionEvent accept */
                    accept?: (fraynet.bus.v1.Accept.$Properties|null);

                    /** SessionEvent data */
                    data?: (fraynet.bus.v1.Data.$Properties|null);

                    /** SessionEvent close */
                    close?: (fraynet.bus.v1.Close.$Properties|null);

                    /** SessionEvent body */
                    body?: ("join"|"accept"|"data"|"close");

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Narrowed shape of a SessionEvent. */
                type $Shape = {
                  connection?: number|null;
                  join?: fraynet.bus.v1.Join.$Shape|null;
                  accept?: fraynet.bus.v1.Accept.$Shape|null;
                  data?: fraynet.bus.v1.Data.$Shape|null;
                  close?: fraynet.bus.v1.Close.$Shape|null;
                  $unknowns?: Uint8Array[];
                } & (
                  ({ body?: undefined; join?: null; accept?: null; data?: null; close?: null }|{ body?: "join"; join: fraynet.bus.v1.Join.$Shape; accept?: null; data?: null; close?: null }|{ body?: "accept"; join?: null; accept: fraynet.bus.v1.Accept.$Shape; data?: null; close?: null }|{ body?: "data"; join?: null; accept?: null; data: fraynet.bus.v1.Data.$Shape; close?: null }|{ body?: "close"; join?: null; accept?: null; data?: null; close: fraynet.bus.v1.Close.$Shape })
                );
            }

            /**
             * Properties of a Join.
             * @deprecated Use fraynet.bus.v1.Join.$Properties instead.
             */
            interface IJoin extends fraynet.bus.v1.Join.$Properties {
            }

            /** Represents a Join. */
            class Join {

                /**
                 * Constructs a new Join.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Join.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Join account. */
                account: string;

                /** Join session. */
                session: string;

                /** Join generation. */
                generation: number;

                /** Join data. */
                data: Uint8Array;

                /**
                 * Encodes the specified Join message. Does not implicitly {@link fraynet.bus.v1.Join.verify|verify} messages.
                 * @param message Join message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Join.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Join message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Join & fraynet.bus.v1.Join.$Shape} Join
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Join & fraynet.bus.v1.Join.$Shape;
            }

            namespace Join {

                /** Properties of a Join. */
                interface $Properties {

                    /** Join account */
                    account?: (string|null);

                    /** Join session */
                    session?: (string|null);

                    /** Join generation */
                    generation?: (number|null);

                    /** Join data */
                    data?: (Uint8Array|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Join. */
                type $Shape = fraynet.bus.v1.Join.$Properties;
            }

            /**
             * Properties of an Accept.
             * @deprecated Use fraynet.bus.v1.Accept.$Properties instead.
             */
            interface IAccept extends fraynet.bus.v1.Accept.$Properties {
            }

            /** Represents an Accept. */
            class Accept {

                /**
                 * Constructs a new Accept.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Accept.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Accept entity. */
                entity: number;

                /**
                 * Encodes the specified Accept message. Does not implicitly {@link fraynet.bus.v1.Accept.verify|verify} messages.
                 * @param message Accept message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Accept.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an Accept message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Accept & fraynet.bus.v1.Accept.$Shape} Accept
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Accept & fraynet.bus.v1.Accept.$Shape;
            }

            namespace Accept {

                /** Properties of an Accept. */
                interface $Properties {

                    /** Accept entity */
                    entity?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of an Accept. */
                type $Shape = fraynet.bus.v1.Accept.$Properties;
            }

            /**
             * Properties of a Data.
             * @deprecated Use fraynet.bus.v1.Data.$Properties instead.
             */
            interface IData extends fraynet.bus.v1.Data.$Properties {
            }

            /** Represents a Data. */
            class Data {

                /**
                 * Constructs a new Data.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Data.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Data bytes. */
                bytes: Uint8Array;

                /** Data unordered. */
                unordered: boolean;

                /**
                 * Encodes the specified Data message. Does not implicitly {@link fraynet.bus.v1.Data.verify|verify} messages.
                 * @param message Data message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Data.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Data message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Data & fraynet.bus.v1.Data.$Shape} Data
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Data & fraynet.bus.v1.Data.$Shape;
            }

            namespace Data {

                /** Properties of a Data. */
                interface $Properties {

                    /** Data bytes */
                    bytes?: (Uint8Array|null);

                    /** Data unordered */
                    unordered?: (boolean|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Data. */
                type $Shape = fraynet.bus.v1.Data.$Properties;
            }

            /**
             * Properties of a Close.
             * @deprecated Use fraynet.bus.v1.Close.$Properties instead.
             */
            interface IClose extends fraynet.bus.v1.Close.$Properties {
            }

            /** Represents a Close. */
            class Close {

                /**
                 * Constructs a new Close.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Close.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Close reason. */
                reason: number;

                /** Close detail. */
                detail: string;

                /**
                 * Encodes the specified Close message. Does not implicitly {@link fraynet.bus.v1.Close.verify|verify} messages.
                 * @param message Close message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Close.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Close message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Close & fraynet.bus.v1.Close.$Shape} Close
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Close & fraynet.bus.v1.Close.$Shape;
            }

            namespace Close {

                /** Properties of a Close. */
                interface $Properties {

                    /** Close reason */
                    reason?: (number|null);

                    /** Close detail */
                    detail?: (string|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Close. */
                type $Shape = fraynet.bus.v1.Close.$Properties;
            }

            /**
             * Properties of a RegionState.
             * @deprecated Use fraynet.bus.v1.RegionState.$Properties instead.
             */
            interface IRegionState extends fraynet.bus.v1.RegionState.$Properties {
            }

            /** Represents a RegionState. */
            class RegionState {

                /**
                 * Constructs a new RegionState.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.RegionState.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** RegionState region. */
                region: number;

                /** RegionState epoch. */
                epoch: number;

                /** RegionState tick. */
                tick: number;

                /** RegionState sinceTick. */
                sinceTick: number;

                /** RegionState complete. */
                complete: boolean;

                /** RegionState schemaHash. */
                schemaHash: string;

                /** RegionState entities. */
                entities: Uint8Array;

                /** RegionState players. */
                players: Uint8Array;

                /** RegionState events. */
                events: Uint8Array;

                /** RegionState despawned. */
                despawned: number[];

                /**
                 * Encodes the specified RegionState message. Does not implicitly {@link fraynet.bus.v1.RegionState.verify|verify} messages.
                 * @param message RegionState message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.RegionState.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a RegionState message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.RegionState & fraynet.bus.v1.RegionState.$Shape} RegionState
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.RegionState & fraynet.bus.v1.RegionState.$Shape;
            }

            namespace RegionState {

                /** Properties of a RegionState. */
                interface $Properties {

                    /** RegionState region */
                    region?: (number|null);

                    /** RegionState epoch */
                    epoch?: (number|null);

                    /** RegionState tick */
                    tick?: (number|null);

                    /** RegionState sinceTick */
                    sinceTick?: (number|null);

                    /** RegionState complete */
                    complete?: (boolean|null);

                    /** RegionState schemaHash */
                    schemaHash?: (string|null);

                    /** RegionState entities */
                    entities?: (Uint8Array|null);

                    /** RegionState players */
                    players?: (Uint8Array|null);

                    /** RegionState events */
                    events?: (Uint8Array|null);

                    /** RegionState despawned */
                    despawned?: (number[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a RegionState. */
                type $Shape = fraynet.bus.v1.RegionState.$Properties;
            }

            /**
             * Properties of a Resync.
             * @deprecated Use fraynet.bus.v1.Resync.$Properties instead.
             */
            interface IResync extends fraynet.bus.v1.Resync.$Properties {
            }

            /** Represents a Resync. */
            class Resync {

                /**
                 * Constructs a new Resync.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Resync.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Resync region. */
                region: number;

                /** Resync haveTick. */
                haveTick: number;

                /** Resync complete. */
                complete: boolean;

                /**
                 * Encodes the specified Resync message. Does not implicitly {@link fraynet.bus.v1.Resync.verify|verify} messages.
                 * @param message Resync message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Resync.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Resync message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Resync & fraynet.bus.v1.Resync.$Shape} Resync
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Resync & fraynet.bus.v1.Resync.$Shape;
            }

            namespace Resync {

                /** Properties of a Resync. */
                interface $Properties {

                    /** Resync region */
                    region?: (number|null);

                    /** Resync haveTick */
                    haveTick?: (number|null);

                    /** Resync complete */
                    complete?: (boolean|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Resync. */
                type $Shape = fraynet.bus.v1.Resync.$Properties;
            }

            /**
             * Properties of a Reports.
             * @deprecated Use fraynet.bus.v1.Reports.$Properties instead.
             */
            interface IReports extends fraynet.bus.v1.Reports.$Properties {
            }

            /** Represents a Reports. */
            class Reports {

                /**
                 * Constructs a new Reports.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Reports.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Reports viewers. */
                viewers: Uint8Array;

                /** Reports maxBatchBytes. */
                maxBatchBytes: number;

                /** Reports overheadBytes. */
                overheadBytes: number;

                /**
                 * Encodes the specified Reports message. Does not implicitly {@link fraynet.bus.v1.Reports.verify|verify} messages.
                 * @param message Reports message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Reports.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Reports message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Reports & fraynet.bus.v1.Reports.$Shape} Reports
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Reports & fraynet.bus.v1.Reports.$Shape;
            }

            namespace Reports {

                /** Properties of a Reports. */
                interface $Properties {

                    /** Reports viewers */
                    viewers?: (Uint8Array|null);

                    /** Reports maxBatchBytes */
                    maxBatchBytes?: (number|null);

                    /** Reports overheadBytes */
                    overheadBytes?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Reports. */
                type $Shape = fraynet.bus.v1.Reports.$Properties;
            }

            /**
             * Properties of a Batches.
             * @deprecated Use fraynet.bus.v1.Batches.$Properties instead.
             */
            interface IBatches extends fraynet.bus.v1.Batches.$Properties {
            }

            /** Represents a Batches. */
            class Batches {

                /**
                 * Constructs a new Batches.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Batches.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Batches tick. */
                tick: number;

                /** Batches pieces. */
                pieces: Uint8Array;

                /** Batches pieceEnds. */
                pieceEnds: Uint8Array;

                /** Batches rows. */
                rows: Uint8Array;

                /**
                 * Encodes the specified Batches message. Does not implicitly {@link fraynet.bus.v1.Batches.verify|verify} messages.
                 * @param message Batches message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Batches.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Batches message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Batches & fraynet.bus.v1.Batches.$Shape} Batches
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Batches & fraynet.bus.v1.Batches.$Shape;
            }

            namespace Batches {

                /** Properties of a Batches. */
                interface $Properties {

                    /** Batches tick */
                    tick?: (number|null);

                    /** Batches pieces */
                    pieces?: (Uint8Array|null);

                    /** Batches pieceEnds */
                    pieceEnds?: (Uint8Array|null);

                    /** Batches rows */
                    rows?: (Uint8Array|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Batches. */
                type $Shape = fraynet.bus.v1.Batches.$Properties;
            }
        }
    }
}
