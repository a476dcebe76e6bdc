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

                /** Envelope uplinks. */
                uplinks?: (fraynet.bus.v1.Uplinks.$Properties|null);

                /** Envelope downlinks. */
                downlinks?: (fraynet.bus.v1.Downlinks.$Properties|null);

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

                /** Envelope borders. */
                borders?: (fraynet.bus.v1.Borders.$Properties|null);

                /** Envelope search. */
                search?: (fraynet.bus.v1.Search.$Properties|null);

                /** Envelope searchAnswer. */
                searchAnswer?: (fraynet.bus.v1.SearchAnswer.$Properties|null);

                /** Envelope nudge. */
                nudge?: (fraynet.bus.v1.Nudge.$Properties|null);

                /** Envelope taskResult. */
                taskResult?: (fraynet.bus.v1.TaskResult.$Properties|null);

                /** Envelope announcement. */
                announcement?: (fraynet.bus.v1.Announcement.$Properties|null);

                /** Envelope lobbyBeacon. */
                lobbyBeacon?: (fraynet.bus.v1.LobbyBeacon.$Properties|null);

                /** Envelope channelTraffic. */
                channelTraffic?: (fraynet.bus.v1.ChannelTraffic.$Properties|null);

                /** Envelope peerTraffic. */
                peerTraffic?: (fraynet.bus.v1.PeerTraffic.$Properties|null);

                /** Envelope unreliableValues. */
                unreliableValues?: (fraynet.bus.v1.UnreliableValues.$Properties|null);

                /** Envelope traces. */
                traces: fraynet.bus.v1.InputTrace.$Properties[];

                /** Envelope channelOffer. */
                channelOffer?: (fraynet.bus.v1.ChannelOffer.$Properties|null);

                /** Envelope body. */
                body?: ("part"|"zoneBeacon"|"aoiBeacon"|"uplinks"|"downlinks"|"regionState"|"resync"|"reports"|"batches"|"gatewayBeacon"|"borders"|"search"|"searchAnswer"|"nudge"|"taskResult"|"announcement"|"lobbyBeacon"|"channelTraffic"|"peerTraffic"|"unreliableValues");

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

                    /** Envelope uplinks */
                    uplinks?: (fraynet.bus.v1.Uplinks.$Properties|null);

                    /** Envelope downlinks */
                    downlinks?: (fraynet.bus.v1.Downlinks.$Properties|null);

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

                    /** Envelope borders */
                    borders?: (fraynet.bus.v1.Borders.$Properties|null);

                    /** Envelope search */
                    search?: (fraynet.bus.v1.Search.$Properties|null);

                    /** Envelope searchAnswer */
                    searchAnswer?: (fraynet.bus.v1.SearchAnswer.$Properties|null);

                    /** Envelope nudge */
                    nudge?: (fraynet.bus.v1.Nudge.$Properties|null);

                    /** Envelope taskResult */
                    taskResult?: (fraynet.bus.v1.TaskResult.$Properties|null);

                    /** Envelope announcement */
                    announcement?: (fraynet.bus.v1.Announcement.$Properties|null);

                    /** Envelope lobbyBeacon */
                    lobbyBeacon?: (fraynet.bus.v1.LobbyBeacon.$Properties|null);

                    /** Envelope channelTraffic */
                    channelTraffic?: (fraynet.bus.v1.ChannelTraffic.$Properties|null);

                    /** Envelope peerTraffic */
                    peerTraffic?: (fraynet.bus.v1.PeerTraffic.$Properties|null);

                    /** Envelope unreliableValues */
                    unreliableValues?: (fraynet.bus.v1.UnreliableValues.$Properties|null);

                    /** Envelope traces */
                    traces?: (fraynet.bus.v1.InputTrace.$Properties[]|null);

                    /** Envelope channelOffer */
                    channelOffer?: (fraynet.bus.v1.ChannelOffer.$Properties|null);

                    /** Envelope body */
                    body?: ("part"|"zoneBeacon"|"aoiBeacon"|"uplinks"|"downlinks"|"regionState"|"resync"|"reports"|"batches"|"gatewayBeacon"|"borders"|"search"|"searchAnswer"|"nudge"|"taskResult"|"announcement"|"lobbyBeacon"|"channelTraffic"|"peerTraffic"|"unreliableValues");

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
                  uplinks?: fraynet.bus.v1.Uplinks.$Shape|null;
                  downlinks?: fraynet.bus.v1.Downlinks.$Shape|null;
                  regionState?: fraynet.bus.v1.RegionState.$Shape|null;
                  resync?: fraynet.bus.v1.Resync.$Shape|null;
                  reports?: fraynet.bus.v1.Reports.$Shape|null;
                  batches?: fraynet.bus.v1.Batches.$Shape|null;
                  gatewayBeacon?: fraynet.bus.v1.GatewayBeacon.$Shape|null;
                  borders?: fraynet.bus.v1.Borders.$Shape|null;
                  search?: fraynet.bus.v1.Search.$Shape|null;
                  searchAnswer?: fraynet.bus.v1.SearchAnswer.$Shape|null;
                  nudge?: fraynet.bus.v1.Nudge.$Shape|null;
                  taskResult?: fraynet.bus.v1.TaskResult.$Shape|null;
                  announcement?: fraynet.bus.v1.Announcement.$Shape|null;
                  lobbyBeacon?: fraynet.bus.v1.LobbyBeacon.$Shape|null;
                  channelTraffic?: fraynet.bus.v1.ChannelTraffic.$Shape|null;
                  peerTraffic?: fraynet.bus.v1.PeerTraffic.$Shape|null;
                  unreliableValues?: fraynet.bus.v1.UnreliableValues.$Shape|null;
                  traces?: fraynet.bus.v1.InputTrace.$Shape[]|null;
                  channelOffer?: fraynet.bus.v1.ChannelOffer.$Shape|null;
                  $unknowns?: Uint8Array[];
                } & (
                  ({ body?: undefined; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "part"; part: fraynet.bus.v1.Part.$Shape; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "zoneBeacon"; part?: null; zoneBeacon: fraynet.bus.v1.ZoneBeacon.$Shape; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "aoiBeacon"; part?: null; zoneBeacon?: null; aoiBeacon: fraynet.bus.v1.AoiBeacon.$Shape; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "uplinks"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks: fraynet.bus.v1.Uplinks.$Shape; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "downlinks"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks: fraynet.bus.v1.Downlinks.$Shape; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "regionState"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState: fraynet.bus.v1.RegionState.$Shape; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "resync"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync: fraynet.bus.v1.Resync.$Shape; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "reports"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports: fraynet.bus.v1.Reports.$Shape; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "batches"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches: fraynet.bus.v1.Batches.$Shape; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "gatewayBeacon"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon: fraynet.bus.v1.GatewayBeacon.$Shape; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "borders"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders: fraynet.bus.v1.Borders.$Shape; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "search"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search: fraynet.bus.v1.Search.$Shape; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "searchAnswer"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer: fraynet.bus.v1.SearchAnswer.$Shape; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "nudge"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge: fraynet.bus.v1.Nudge.$Shape; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "taskResult"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult: fraynet.bus.v1.TaskResult.$Shape; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "announcement"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement: fraynet.bus.v1.Announcement.$Shape; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "lobbyBeacon"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon: fraynet.bus.v1.LobbyBeacon.$Shape; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "channelTraffic"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic: fraynet.bus.v1.ChannelTraffic.$Shape; peerTraffic?: null; unreliableValues?: null }|{ body?: "peerTraffic"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic: fraynet.bus.v1.PeerTraffic.$Shape; unreliableValues?: null }|{ body?: "unreliableValues"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues: fraynet.bus.v1.UnreliableValues.$Shape })
                );
            }

            /**
             * Properties of an InputTrace.
             * @deprecated Use fraynet.bus.v1.InputTrace.$Properties instead.
             */
            interface IInputTrace extends fraynet.bus.v1.InputTrace.$Properties {
            }

            /** Represents an InputTrace. */
            class InputTrace {

                /**
                 * Constructs a new InputTrace.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.InputTrace.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** InputTrace parent. */
                parent: string;

                /** InputTrace sentUnixMs. */
                sentUnixMs: number;

                /** InputTrace entity. */
                entity: number;

                /** InputTrace gateway. */
                gateway: string;

                /** InputTrace aoi. */
                aoi: string;

                /**
                 * Encodes the specified InputTrace message. Does not implicitly {@link fraynet.bus.v1.InputTrace.verify|verify} messages.
                 * @param message InputTrace message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.InputTrace.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an InputTrace message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.InputTrace & fraynet.bus.v1.InputTrace.$Shape} InputTrace
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.InputTrace & fraynet.bus.v1.InputTrace.$Shape;
            }

            namespace InputTrace {

                /** Properties of an InputTrace. */
                interface $Properties {

                    /** InputTrace parent */
                    parent?: (string|null);

                    /** InputTrace sentUnixMs */
                    sentUnixMs?: (number|null);

                    /** InputTrace entity */
                    entity?: (number|null);

                    /** InputTrace gateway */
                    gateway?: (string|null);

                    /** InputTrace aoi */
                    aoi?: (string|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of an InputTrace. */
                type $Shape = fraynet.bus.v1.InputTrace.$Properties;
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

                /** ZoneBeacon claims. */
                claims: Uint8Array;

                /** ZoneBeacon sentMs. */
                sentMs: number;

                /** ZoneBeacon tickTime. */
                tickTime: number;

                /** ZoneBeacon tickHz. */
                tickHz: number;

                /** ZoneBeacon sendHz. */
                sendHz: number;

                /** ZoneBeacon regionCount. */
                regionCount: number;

                /** ZoneBeacon clusterHash. */
                clusterHash: string;

                /** ZoneBeacon storageHash. */
                storageHash: string;

                /** ZoneBeacon isDraining. */
                isDraining: boolean;

                /** ZoneBeacon policy. */
                policy: number[];

                /** ZoneBeacon hostHealth. */
                hostHealth: number;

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

                    /** ZoneBeacon claims */
                    claims?: (Uint8Array|null);

                    /** ZoneBeacon sentMs */
                    sentMs?: (number|null);

                    /** ZoneBeacon tickTime */
                    tickTime?: (number|null);

                    /** ZoneBeacon tickHz */
                    tickHz?: (number|null);

                    /** ZoneBeacon sendHz */
                    sendHz?: (number|null);

                    /** ZoneBeacon regionCount */
                    regionCount?: (number|null);

                    /** ZoneBeacon clusterHash */
                    clusterHash?: (string|null);

                    /** ZoneBeacon storageHash */
                    storageHash?: (string|null);

                    /** ZoneBeacon isDraining */
                    isDraining?: (boolean|null);

                    /** ZoneBeacon policy */
                    policy?: (number[]|null);

                    /** ZoneBeacon hostHealth */
                    hostHealth?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a ZoneBeacon. */
                type $Shape = fraynet.bus.v1.ZoneBeacon.$Properties;
            }

            /** Phase enum. */
            enum Phase {

                /** PHASE_STARTING value */
                PHASE_STARTING = 0,

                /** PHASE_RUNNING value */
                PHASE_RUNNING = 1,

                /** PHASE_RELEASED value */
                PHASE_RELEASED = 2,

                /** PHASE_BROKEN value */
                PHASE_BROKEN = 3
            }

            /**
             * Properties of a RegionClaims.
             * @deprecated Use fraynet.bus.v1.RegionClaims.$Properties instead.
             */
            interface IRegionClaims extends fraynet.bus.v1.RegionClaims.$Properties {
            }

            /** Represents a RegionClaims. */
            class RegionClaims {

                /**
                 * Constructs a new RegionClaims.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.RegionClaims.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** RegionClaims regions. */
                regions: fraynet.bus.v1.RegionClaim.$Properties[];

                /**
                 * Encodes the specified RegionClaims message. Does not implicitly {@link fraynet.bus.v1.RegionClaims.verify|verify} messages.
                 * @param message RegionClaims message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.RegionClaims.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a RegionClaims message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.RegionClaims & fraynet.bus.v1.RegionClaims.$Shape} RegionClaims
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.RegionClaims & fraynet.bus.v1.RegionClaims.$Shape;
            }

            namespace RegionClaims {

                /** Properties of a RegionClaims. */
                interface $Properties {

                    /** RegionClaims regions */
                    regions?: (fraynet.bus.v1.RegionClaim.$Properties[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a RegionClaims. */
                type $Shape = fraynet.bus.v1.RegionClaims.$Properties;
            }

            /**
             * Properties of a RegionClaim.
             * @deprecated Use fraynet.bus.v1.RegionClaim.$Properties instead.
             */
            interface IRegionClaim extends fraynet.bus.v1.RegionClaim.$Properties {
            }

            /** Represents a RegionClaim. */
            class RegionClaim {

                /**
                 * Constructs a new RegionClaim.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.RegionClaim.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** RegionClaim region. */
                region: number;

                /** RegionClaim epoch. */
                epoch: number;

                /** RegionClaim incarnation. */
                incarnation: number;

                /** RegionClaim phase. */
                phase: fraynet.bus.v1.Phase;

                /** RegionClaim load. */
                load: number;

                /** RegionClaim waitingSinceTick. */
                waitingSinceTick: number;

                /** RegionClaim successor. */
                successor: string;

                /** RegionClaim isFull. */
                isFull: boolean;

                /** RegionClaim isBeginning. */
                isBeginning: boolean;

                /**
                 * Encodes the specified RegionClaim message. Does not implicitly {@link fraynet.bus.v1.RegionClaim.verify|verify} messages.
                 * @param message RegionClaim message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.RegionClaim.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a RegionClaim message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.RegionClaim & fraynet.bus.v1.RegionClaim.$Shape} RegionClaim
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.RegionClaim & fraynet.bus.v1.RegionClaim.$Shape;
            }

            namespace RegionClaim {

                /** Properties of a RegionClaim. */
                interface $Properties {

                    /** RegionClaim region */
                    region?: (number|null);

                    /** RegionClaim epoch */
                    epoch?: (number|null);

                    /** RegionClaim incarnation */
                    incarnation?: (number|null);

                    /** RegionClaim phase */
                    phase?: (fraynet.bus.v1.Phase|null);

                    /** RegionClaim load */
                    load?: (number|null);

                    /** RegionClaim waitingSinceTick */
                    waitingSinceTick?: (number|null);

                    /** RegionClaim successor */
                    successor?: (string|null);

                    /** RegionClaim isFull */
                    isFull?: (boolean|null);

                    /** RegionClaim isBeginning */
                    isBeginning?: (boolean|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a RegionClaim. */
                type $Shape = fraynet.bus.v1.RegionClaim.$Properties;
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

                /** AoiBeacon regions. */
                regions: number[];

                /** AoiBeacon isDraining. */
                isDraining: boolean;

                /** AoiBeacon refusedZones. */
                refusedZones: string[];

                /** AoiBeacon cells. */
                cells: Uint8Array;

                /** AoiBeacon pins. */
                pins: Uint8Array;

                /** AoiBeacon gateway. */
                gateway: string;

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

                    /** AoiBeacon regions */
                    regions?: (number[]|null);

                    /** AoiBeacon isDraining */
                    isDraining?: (boolean|null);

                    /** AoiBeacon refusedZones */
                    refusedZones?: (string[]|null);

                    /** AoiBeacon cells */
                    cells?: (Uint8Array|null);

                    /** AoiBeacon pins */
                    pins?: (Uint8Array|null);

                    /** AoiBeacon gateway */
                    gateway?: (string|null);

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
             * Properties of an Uplinks.
             * @deprecated Use fraynet.bus.v1.Uplinks.$Properties instead.
             */
            interface IUplinks extends fraynet.bus.v1.Uplinks.$Properties {
            }

            /** Represents an Uplinks. */
            class Uplinks {

                /**
                 * Constructs a new Uplinks.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Uplinks.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Uplinks regions. */
                regions: fraynet.bus.v1.Uplink.$Properties[];

                /**
                 * Encodes the specified Uplinks message. Does not implicitly {@link fraynet.bus.v1.Uplinks.verify|verify} messages.
                 * @param message Uplinks message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Uplinks.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an Uplinks message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Uplinks & fraynet.bus.v1.Uplinks.$Shape} Uplinks
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Uplinks & fraynet.bus.v1.Uplinks.$Shape;
            }

            namespace Uplinks {

                /** Properties of an Uplinks. */
                interface $Properties {

                    /** Uplinks regions */
                    regions?: (fraynet.bus.v1.Uplink.$Properties[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of an Uplinks. */
                type $Shape = {
                  regions?: fraynet.bus.v1.Uplink.$Shape[]|null;
                  $unknowns?: Uint8Array[];
                };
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

                /** Uplink region. */
                region: number;

                /** Uplink epoch. */
                epoch: number;

                /** Uplink stream. */
                stream: number;

                /** Uplink isOpen. */
                isOpen: boolean;

                /** Uplink slice. */
                slice?: (fraynet.bus.v1.StreamSlice.$Properties|null);

                /** Uplink inputs. */
                inputs: Uint8Array;

                /** Uplink links. */
                links: Uint8Array;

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

                    /** Uplink region */
                    region?: (number|null);

                    /** Uplink epoch */
                    epoch?: (number|null);

                    /** Uplink stream */
                    stream?: (number|null);

                    /** Uplink isOpen */
                    isOpen?: (boolean|null);

                    /** Uplink slice */
                    slice?: (fraynet.bus.v1.StreamSlice.$Properties|null);

                    /** Uplink inputs */
                    inputs?: (Uint8Array|null);

                    /** Uplink links */
                    links?: (Uint8Array|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of an Uplink. */
                type $Shape = {
                  region?: number|null;
                  epoch?: number|null;
                  stream?: number|null;
                  isOpen?: boolean|null;
                  slice?: fraynet.bus.v1.StreamSlice.$Shape|null;
                  inputs?: Uint8Array|null;
                  links?: Uint8Array|null;
                  $unknowns?: Uint8Array[];
                };
            }

            /**
             * Properties of a Downlinks.
             * @deprecated Use fraynet.bus.v1.Downlinks.$Properties instead.
             */
            interface IDownlinks extends fraynet.bus.v1.Downlinks.$Properties {
            }

            /** Represents a Downlinks. */
            class Downlinks {

                /**
                 * Constructs a new Downlinks.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Downlinks.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Downlinks regions. */
                regions: fraynet.bus.v1.Downlink.$Properties[];

                /**
                 * Encodes the specified Downlinks message. Does not implicitly {@link fraynet.bus.v1.Downlinks.verify|verify} messages.
                 * @param message Downlinks message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Downlinks.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Downlinks message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Downlinks & fraynet.bus.v1.Downlinks.$Shape} Downlinks
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Downlinks & fraynet.bus.v1.Downlinks.$Shape;
            }

            namespace Downlinks {

                /** Properties of a Downlinks. */
                interface $Properties {

                    /** Downlinks regions */
                    regions?: (fraynet.bus.v1.Downlink.$Properties[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Downlinks. */
                type $Shape = {
                  regions?: fraynet.bus.v1.Downlink.$Shape[]|null;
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

                /** Downlink stream. */
                stream: number;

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

                    /** Downlink stream */
                    stream?: (number|null);

                    /** Downlink slice */
                    slice?: (fraynet.bus.v1.StreamSlice.$Properties|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Downlink. */
                type $Shape = {
                  region?: number|null;
                  epoch?: number|null;
                  stream?: number|null;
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

                /** SessionEvent moved. */
                moved?: (fraynet.bus.v1.Moved.$Properties|null);

                /** SessionEvent channelJoin. */
                channelJoin?: (fraynet.bus.v1.ChannelJoin.$Properties|null);

                /** SessionEvent peerGroup. */
                peerGroup?: (fraynet.bus.v1.PeerGroup.$Properties|null);

                /** SessionEvent trace. */
                trace: string;

                /** SessionEvent body. */
                body?: ("join"|"accept"|"data"|"close"|"moved"|"channelJoin"|"peerGroup");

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

                    /** SessionEvent moved */
                    moved?: (fraynet.bus.v1.Moved.$Properties|null);

                    /** SessionEvent channelJoin */
                    channelJoin?: (fraynet.bus.v1.ChannelJoin.$Properties|null);

                    /** SessionEvent peerGroup */
                    peerGroup?: (fraynet.bus.v1.PeerGroup.$Properties|null);

                    /** SessionEvent trace */
                    trace?: (string|null);

                    /** SessionEvent body */
                    body?: ("join"|"accept"|"data"|"close"|"moved"|"channelJoin"|"peerGroup");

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
                  moved?: fraynet.bus.v1.Moved.$Shape|null;
                  channelJoin?: fraynet.bus.v1.ChannelJoin.$Shape|null;
                  peerGroup?: fraynet.bus.v1.PeerGroup.$Shape|null;
                  trace?: string|null;
                  $unknowns?: Uint8Array[];
                } & (
                  ({ body?: undefined; join?: null; accept?: null; data?: null; close?: null; moved?: null; channelJoin?: null; peerGroup?: null }|{ body?: "join"; join: fraynet.bus.v1.Join.$Shape; accept?: null; data?: null; close?: null; moved?: null; channelJoin?: null; peerGroup?: null }|{ body?: "accept"; join?: null; accept: fraynet.bus.v1.Accept.$Shape; data?: null; close?: null; moved?: null; channelJoin?: null; peerGroup?: null }|{ body?: "data"; join?: null; accept?: null; data: fraynet.bus.v1.Data.$Shape; close?: null; moved?: null; channelJoin?: null; peerGroup?: null }|{ body?: "close"; join?: null; accept?: null; data?: null; close: fraynet.bus.v1.Close.$Shape; moved?: null; channelJoin?: null; peerGroup?: null }|{ body?: "moved"; join?: null; accept?: null; data?: null; close?: null; moved: fraynet.bus.v1.Moved.$Shape; channelJoin?: null; peerGroup?: null }|{ body?: "channelJoin"; join?: null; accept?: null; data?: null; close?: null; moved?: null; channelJoin: fraynet.bus.v1.ChannelJoin.$Shape; peerGroup?: null }|{ body?: "peerGroup"; join?: null; accept?: null; data?: null; close?: null; moved?: null; channelJoin?: null; peerGroup: fraynet.bus.v1.PeerGroup.$Shape })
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

                /** Join isResume. */
                isResume: boolean;

                /** Join have. */
                have: number;

                /** Join schemaHash. */
                schemaHash: string;

                /** Join mapCode. */
                mapCode: number;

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

                    /** Join isResume */
                    isResume?: (boolean|null);

                    /** Join have */
                    have?: (number|null);

                    /** Join schemaHash */
                    schemaHash?: (string|null);

                    /** Join mapCode */
                    mapCode?: (number|null);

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
             * Properties of a Moved.
             * @deprecated Use fraynet.bus.v1.Moved.$Properties instead.
             */
            interface IMoved extends fraynet.bus.v1.Moved.$Properties {
            }

            /** Represents a Moved. */
            class Moved {

                /**
                 * Constructs a new Moved.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Moved.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Moved region. */
                region: number;

                /** Moved have. */
                have: number;

                /**
                 * Encodes the specified Moved message. Does not implicitly {@link fraynet.bus.v1.Moved.verify|verify} messages.
                 * @param message Moved message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Moved.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Moved message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Moved & fraynet.bus.v1.Moved.$Shape} Moved
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Moved & fraynet.bus.v1.Moved.$Shape;
            }

            namespace Moved {

                /** Properties of a Moved. */
                interface $Properties {

                    /** Moved region */
                    region?: (number|null);

                    /** Moved have */
                    have?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Moved. */
                type $Shape = fraynet.bus.v1.Moved.$Properties;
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

                /** RegionState departed. */
                departed: number[];

                /** RegionState destinations. */
                destinations: number[];

                /** RegionState hasHide. */
                hasHide: boolean;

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

                    /** RegionState departed */
                    departed?: (number[]|null);

                    /** RegionState destinations */
                    destinations?: (number[]|null);

                    /** RegionState hasHide */
                    hasHide?: (boolean|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a RegionState. */
                type $Shape = fraynet.bus.v1.RegionState.$Properties;
            }

            /**
             * Properties of an Announcement.
             * @deprecated Use fraynet.bus.v1.Announcement.$Properties instead.
             */
            interface IAnnouncement extends fraynet.bus.v1.Announcement.$Properties {
            }

            /** Represents an Announcement. */
            class Announcement {

                /**
                 * Constructs a new Announcement.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Announcement.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Announcement region. */
                region: number;

                /** Announcement epoch. */
                epoch: number;

                /** Announcement events. */
                events: Uint8Array;

                /**
                 * Encodes the specified Announcement message. Does not implicitly {@link fraynet.bus.v1.Announcement.verify|verify} messages.
                 * @param message Announcement message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Announcement.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an Announcement message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Announcement & fraynet.bus.v1.Announcement.$Shape} Announcement
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Announcement & fraynet.bus.v1.Announcement.$Shape;
            }

            namespace Announcement {

                /** Properties of an Announcement. */
                interface $Properties {

                    /** Announcement region */
                    region?: (number|null);

                    /** Announcement epoch */
                    epoch?: (number|null);

                    /** Announcement events */
                    events?: (Uint8Array|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of an Announcement. */
                type $Shape = fraynet.bus.v1.Announcement.$Properties;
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

                /** Reports regions. */
                regions: number[];

                /** Reports promotions. */
                promotions: fraynet.bus.v1.Promotion.$Properties[];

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

                    /** Reports regions */
                    regions?: (number[]|null);

                    /** Reports promotions */
                    promotions?: (fraynet.bus.v1.Promotion.$Properties[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Reports. */
                type $Shape = fraynet.bus.v1.Reports.$Properties;
            }

            /**
             * Properties of a Promotion.
             * @deprecated Use fraynet.bus.v1.Promotion.$Properties instead.
             */
            interface IPromotion extends fraynet.bus.v1.Promotion.$Properties {
            }

            /** Represents a Promotion. */
            class Promotion {

                /**
                 * Constructs a new Promotion.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Promotion.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Promotion connection. */
                connection: number;

                /** Promotion entities. */
                entities: number[];

                /**
                 * Encodes the specified Promotion message. Does not implicitly {@link fraynet.bus.v1.Promotion.verify|verify} messages.
                 * @param message Promotion message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Promotion.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Promotion message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Promotion & fraynet.bus.v1.Promotion.$Shape} Promotion
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Promotion & fraynet.bus.v1.Promotion.$Shape;
            }

            namespace Promotion {

                /** Properties of a Promotion. */
                interface $Properties {

                    /** Promotion connection */
                    connection?: (number|null);

                    /** Promotion entities */
                    entities?: (number[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Promotion. */
                type $Shape = fraynet.bus.v1.Promotion.$Properties;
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

            /**
             * Properties of a Borders.
             * @deprecated Use fraynet.bus.v1.Borders.$Properties instead.
             */
            interface IBorders extends fraynet.bus.v1.Borders.$Properties {
            }

            /** Represents a Borders. */
            class Borders {

                /**
                 * Constructs a new Borders.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Borders.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Borders borders. */
                borders: fraynet.bus.v1.Border.$Properties[];

                /**
                 * Encodes the specified Borders message. Does not implicitly {@link fraynet.bus.v1.Borders.verify|verify} messages.
                 * @param message Borders message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Borders.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Borders message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Borders & fraynet.bus.v1.Borders.$Shape} Borders
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Borders & fraynet.bus.v1.Borders.$Shape;
            }

            namespace Borders {

                /** Properties of a Borders. */
                interface $Properties {

                    /** Borders borders */
                    borders?: (fraynet.bus.v1.Border.$Properties[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Borders. */
                type $Shape = {
                  borders?: fraynet.bus.v1.Border.$Shape[]|null;
                  $unknowns?: Uint8Array[];
                };
            }

            /**
             * Properties of a Border.
             * @deprecated Use fraynet.bus.v1.Border.$Properties instead.
             */
            interface IBorder extends fraynet.bus.v1.Border.$Properties {
            }

            /** Represents a Border. */
            class Border {

                /**
                 * Constructs a new Border.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Border.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Border from. */
                from: number;

                /** Border epoch. */
                epoch: number;

                /** Border incarnation. */
                incarnation: number;

                /** Border to. */
                to: number;

                /** Border toIncarnation. */
                toIncarnation: number;

                /** Border tick. */
                tick: number;

                /** Border slice. */
                slice?: (fraynet.bus.v1.RegionSlice.$Properties|null);

                /** Border durable. */
                durable: number;

                /** Border wantsAnswer. */
                wantsAnswer: boolean;

                /** Border ghosts. */
                ghosts: Uint8Array;

                /** Border storageHash. */
                storageHash: string;

                /** Border players. */
                players: fraynet.bus.v1.GhostPlayer.$Properties[];

                /** Border despawned. */
                despawned: number[];

                /** Border ghostAck. */
                ghostAck: number;

                /** Border inputs. */
                inputs: Uint8Array;

                /** Border isMessagesOnly. */
                isMessagesOnly: boolean;

                /** Border ghostsSince. */
                ghostsSince: number;

                /** Border ghostsLeft. */
                ghostsLeft: number[];

                /**
                 * Encodes the specified Border message. Does not implicitly {@link fraynet.bus.v1.Border.verify|verify} messages.
                 * @param message Border message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Border.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Border message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Border & fraynet.bus.v1.Border.$Shape} Border
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Border & fraynet.bus.v1.Border.$Shape;
            }

            namespace Border {

                /** Properties of a Border. */
                interface $Properties {

                    /** Border from */
                    from?: (number|null);

                    /** Border epoch */
                    epoch?: (number|null);

                    /** Border incarnation */
                    incarnation?: (number|null);

                    /** Border to */
                    to?: (number|null);

                    /** Border toIncarnation */
                    toIncarnation?: (number|null);

                    /** Border tick */
                    tick?: (number|null);

                    /** Border slice */
                    slice?: (fraynet.bus.v1.RegionSlice.$Properties|null);

                    /** Border durable */
                    durable?: (number|null);

                    /** Border wantsAnswer */
                    wantsAnswer?: (boolean|null);

                    /** Border ghosts */
                    ghosts?: (Uint8Array|null);

                    /** Border storageHash */
                    storageHash?: (string|null);

                    /** Border players */
                    players?: (fraynet.bus.v1.GhostPlayer.$Properties[]|null);

                    /** Border despawned */
                    despawned?: (number[]|null);

                    /** Border ghostAck */
                    ghostAck?: (number|null);

                    /** Border inputs */
                    inputs?: (Uint8Array|null);

                    /** Border isMessagesOnly */
                    isMessagesOnly?: (boolean|null);

                    /** Border ghostsSince */
                    ghostsSince?: (number|null);

                    /** Border ghostsLeft */
                    ghostsLeft?: (number[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Border. */
                type $Shape = {
                  from?: number|null;
                  epoch?: number|null;
                  incarnation?: number|null;
                  to?: number|null;
                  toIncarnation?: number|null;
                  tick?: number|null;
                  slice?: fraynet.bus.v1.RegionSlice.$Shape|null;
                  durable?: number|null;
                  wantsAnswer?: boolean|null;
                  ghosts?: Uint8Array|null;
                  storageHash?: string|null;
                  players?: fraynet.bus.v1.GhostPlayer.$Shape[]|null;
                  despawned?: number[]|null;
                  ghostAck?: number|null;
                  inputs?: Uint8Array|null;
                  isMessagesOnly?: boolean|null;
                  ghostsSince?: number|null;
                  ghostsLeft?: number[]|null;
                  $unknowns?: Uint8Array[];
                };
            }

            /**
             * Properties of a GhostPlayer.
             * @deprecated Use fraynet.bus.v1.GhostPlayer.$Properties instead.
             */
            interface IGhostPlayer extends fraynet.bus.v1.GhostPlayer.$Properties {
            }

            /** Represents a GhostPlayer. */
            class GhostPlayer {

                /**
                 * Constructs a new GhostPlayer.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.GhostPlayer.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** GhostPlayer entity. */
                entity: number;

                /** GhostPlayer account. */
                account: string;

                /** GhostPlayer loginEpoch. */
                loginEpoch: number;

                /**
                 * Encodes the specified GhostPlayer message. Does not implicitly {@link fraynet.bus.v1.GhostPlayer.verify|verify} messages.
                 * @param message GhostPlayer message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.GhostPlayer.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a GhostPlayer message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.GhostPlayer & fraynet.bus.v1.GhostPlayer.$Shape} GhostPlayer
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.GhostPlayer & fraynet.bus.v1.GhostPlayer.$Shape;
            }

            namespace GhostPlayer {

                /** Properties of a GhostPlayer. */
                interface $Properties {

                    /** GhostPlayer entity */
                    entity?: (number|null);

                    /** GhostPlayer account */
                    account?: (string|null);

                    /** GhostPlayer loginEpoch */
                    loginEpoch?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a GhostPlayer. */
                type $Shape = fraynet.bus.v1.GhostPlayer.$Properties;
            }

            /**
             * Properties of a RegionSlice.
             * @deprecated Use fraynet.bus.v1.RegionSlice.$Properties instead.
             */
            interface IRegionSlice extends fraynet.bus.v1.RegionSlice.$Properties {
            }

            /** Represents a RegionSlice. */
            class RegionSlice {

                /**
                 * Constructs a new RegionSlice.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.RegionSlice.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** RegionSlice first. */
                first: number;

                /** RegionSlice ack. */
                ack: number;

                /** RegionSlice events. */
                events: fraynet.bus.v1.RegionMessage.$Properties[];

                /**
                 * Encodes the specified RegionSlice message. Does not implicitly {@link fraynet.bus.v1.RegionSlice.verify|verify} messages.
                 * @param message RegionSlice message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.RegionSlice.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a RegionSlice message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.RegionSlice & fraynet.bus.v1.RegionSlice.$Shape} RegionSlice
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.RegionSlice & fraynet.bus.v1.RegionSlice.$Shape;
            }

            namespace RegionSlice {

                /** Properties of a RegionSlice. */
                interface $Properties {

                    /** RegionSlice first */
                    first?: (number|null);

                    /** RegionSlice ack */
                    ack?: (number|null);

                    /** RegionSlice events */
                    events?: (fraynet.bus.v1.RegionMessage.$Properties[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a RegionSlice. */
                type $Shape = {
                  first?: number|null;
                  ack?: number|null;
                  events?: fraynet.bus.v1.RegionMessage.$Shape[]|null;
                  $unknowns?: Uint8Array[];
                };
            }

            /**
             * Properties of a RegionMessage.
             * @deprecated Use fraynet.bus.v1.RegionMessage.$Properties instead.
             */
            interface IRegionMessage extends fraynet.bus.v1.RegionMessage.$Properties {
            }

            /** Represents a RegionMessage. */
            class RegionMessage {

                /**
                 * Constructs a new RegionMessage.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.RegionMessage.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** RegionMessage entity. */
                entity: number;

                /** RegionMessage hops. */
                hops: number;

                /** RegionMessage handoff. */
                handoff?: (fraynet.bus.v1.Handoff.$Properties|null);

                /** RegionMessage effect. */
                effect?: (fraynet.bus.v1.Effect.$Properties|null);

                /** RegionMessage reliableEvent. */
                reliableEvent?: (fraynet.bus.v1.ReliableEvent.$Properties|null);

                /** RegionMessage taskDone. */
                taskDone?: (fraynet.bus.v1.TaskDone.$Properties|null);

                /** RegionMessage serial. */
                serial: number;

                /** RegionMessage account. */
                account: string;

                /** RegionMessage tick. */
                tick: number;

                /** RegionMessage migration. */
                migration: number;

                /** RegionMessage body. */
                body?: ("handoff"|"effect"|"reliableEvent"|"taskDone");

                /**
                 * Encodes the specified RegionMessage message. Does not implicitly {@link fraynet.bus.v1.RegionMessage.verify|verify} messages.
                 * @param message RegionMessage message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.RegionMessage.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a RegionMessage message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.RegionMessage & fraynet.bus.v1.RegionMessage.$Shape} RegionMessage
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.RegionMessage & fraynet.bus.v1.RegionMessage.$Shape;
            }

            namespace RegionMessage {

                /** Properties of a RegionMessage. */
                interface $Properties {

                    /** RegionMessage entity */
                    entity?: (number|null);

                    /** RegionMessage hops */
                    hops?: (number|null);

                    /** RegionMessage handoff */
                    handoff?: (fraynet.bus.v1.Handoff.$Properties|null);

                    /** RegionMessage effect */
                    effect?: (fraynet.bus.v1.Effect.$Properties|null);

                    /** RegionMessage reliableEvent */
                    reliableEvent?: (fraynet.bus.v1.ReliableEvent.$Properties|null);

                    /** RegionMessage taskDone */
                    taskDone?: (fraynet.bus.v1.TaskDone.$Properties|null);

                    /** RegionMessage serial */
                    serial?: (number|null);

                    /** RegionMessage account */
                    account?: (string|null);

                    /** RegionMessage tick */
                    tick?: (number|null);

                    /** RegionMessage migration */
                    migration?: (number|null);

                    /** RegionMessage body */
                    body?: ("handoff"|"effect"|"reliableEvent"|"taskDone");

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Narrowed shape of a RegionMessage. */
                type $Shape = {
                  entity?: number|null;
                  hops?: number|null;
                  handoff?: fraynet.bus.v1.Handoff.$Shape|null;
                  effect?: fraynet.bus.v1.Effect.$Shape|null;
                  reliableEvent?: fraynet.bus.v1.ReliableEvent.$Shape|null;
                  taskDone?: fraynet.bus.v1.TaskDone.$Shape|null;
                  serial?: number|null;
                  account?: string|null;
                  tick?: number|null;
                  migration?: number|null;
                  $unknowns?: Uint8Array[];
                } & (
                  ({ body?: undefined; handoff?: null; effect?: null; reliableEvent?: null; taskDone?: null }|{ body?: "handoff"; handoff: fraynet.bus.v1.Handoff.$Shape; effect?: null; reliableEvent?: null; taskDone?: null }|{ body?: "effect"; handoff?: null; effect: fraynet.bus.v1.Effect.$Shape; reliableEvent?: null; taskDone?: null }|{ body?: "reliableEvent"; handoff?: null; effect?: null; reliableEvent: fraynet.bus.v1.ReliableEvent.$Shape; taskDone?: null }|{ body?: "taskDone"; handoff?: null; effect?: null; reliableEvent?: null; taskDone: fraynet.bus.v1.TaskDone.$Shape })
                );
            }

            /**
             * Properties of a Handoff.
             * @deprecated Use fraynet.bus.v1.Handoff.$Properties instead.
             */
            interface IHandoff extends fraynet.bus.v1.Handoff.$Properties {
            }

            /** Represents a Handoff. */
            class Handoff {

                /**
                 * Constructs a new Handoff.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Handoff.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Handoff contents. */
                contents: Uint8Array;

                /** Handoff isStale. */
                isStale: boolean;

                /**
                 * Encodes the specified Handoff message. Does not implicitly {@link fraynet.bus.v1.Handoff.verify|verify} messages.
                 * @param message Handoff message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Handoff.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Handoff message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Handoff & fraynet.bus.v1.Handoff.$Shape} Handoff
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Handoff & fraynet.bus.v1.Handoff.$Shape;
            }

            namespace Handoff {

                /** Properties of a Handoff. */
                interface $Properties {

                    /** Handoff contents */
                    contents?: (Uint8Array|null);

                    /** Handoff isStale */
                    isStale?: (boolean|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Handoff. */
                type $Shape = fraynet.bus.v1.Handoff.$Properties;
            }

            /**
             * Properties of an Effect.
             * @deprecated Use fraynet.bus.v1.Effect.$Properties instead.
             */
            interface IEffect extends fraynet.bus.v1.Effect.$Properties {
            }

            /** Represents an Effect. */
            class Effect {

                /**
                 * Constructs a new Effect.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Effect.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Effect name. */
                name: string;

                /** Effect shape. */
                shape: string;

                /** Effect lanes. */
                lanes: Uint8Array;

                /**
                 * Encodes the specified Effect message. Does not implicitly {@link fraynet.bus.v1.Effect.verify|verify} messages.
                 * @param message Effect message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Effect.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an Effect message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Effect & fraynet.bus.v1.Effect.$Shape} Effect
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Effect & fraynet.bus.v1.Effect.$Shape;
            }

            namespace Effect {

                /** Properties of an Effect. */
                interface $Properties {

                    /** Effect name */
                    name?: (string|null);

                    /** Effect shape */
                    shape?: (string|null);

                    /** Effect lanes */
                    lanes?: (Uint8Array|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of an Effect. */
                type $Shape = fraynet.bus.v1.Effect.$Properties;
            }

            /**
             * Properties of a ReliableEvent.
             * @deprecated Use fraynet.bus.v1.ReliableEvent.$Properties instead.
             */
            interface IReliableEvent extends fraynet.bus.v1.ReliableEvent.$Properties {
            }

            /** Represents a ReliableEvent. */
            class ReliableEvent {

                /**
                 * Constructs a new ReliableEvent.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.ReliableEvent.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** ReliableEvent event. */
                event: number;

                /** ReliableEvent tick. */
                tick: number;

                /** ReliableEvent lanes. */
                lanes: Uint8Array;

                /** ReliableEvent source. */
                source: number;

                /** ReliableEvent visibleTo. */
                visibleTo: number;

                /** ReliableEvent origin. */
                origin: number;

                /** ReliableEvent serial. */
                serial: number;

                /**
                 * Encodes the specified ReliableEvent message. Does not implicitly {@link fraynet.bus.v1.ReliableEvent.verify|verify} messages.
                 * @param message ReliableEvent message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.ReliableEvent.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a ReliableEvent message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.ReliableEvent & fraynet.bus.v1.ReliableEvent.$Shape} ReliableEvent
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.ReliableEvent & fraynet.bus.v1.ReliableEvent.$Shape;
            }

            namespace ReliableEvent {

                /** Properties of a ReliableEvent. */
                interface $Properties {

                    /** ReliableEvent event */
                    event?: (number|null);

                    /** ReliableEvent tick */
                    tick?: (number|null);

                    /** ReliableEvent lanes */
                    lanes?: (Uint8Array|null);

                    /** ReliableEvent source */
                    source?: (number|null);

                    /** ReliableEvent visibleTo */
                    visibleTo?: (number|null);

                    /** ReliableEvent origin */
                    origin?: (number|null);

                    /** ReliableEvent serial */
                    serial?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a ReliableEvent. */
                type $Shape = fraynet.bus.v1.ReliableEvent.$Properties;
            }

            /**
             * Properties of a TaskDone.
             * @deprecated Use fraynet.bus.v1.TaskDone.$Properties instead.
             */
            interface ITaskDone extends fraynet.bus.v1.TaskDone.$Properties {
            }

            /** Represents a TaskDone. */
            class TaskDone {

                /**
                 * Constructs a new TaskDone.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.TaskDone.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** TaskDone name. */
                name: string;

                /** TaskDone data. */
                data: string;

                /** TaskDone outcome. */
                outcome: string;

                /**
                 * Encodes the specified TaskDone message. Does not implicitly {@link fraynet.bus.v1.TaskDone.verify|verify} messages.
                 * @param message TaskDone message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.TaskDone.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a TaskDone message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.TaskDone & fraynet.bus.v1.TaskDone.$Shape} TaskDone
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.TaskDone & fraynet.bus.v1.TaskDone.$Shape;
            }

            namespace TaskDone {

                /** Properties of a TaskDone. */
                interface $Properties {

                    /** TaskDone name */
                    name?: (string|null);

                    /** TaskDone data */
                    data?: (string|null);

                    /** TaskDone outcome */
                    outcome?: (string|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a TaskDone. */
                type $Shape = fraynet.bus.v1.TaskDone.$Properties;
            }

            /**
             * Properties of a TaskResult.
             * @deprecated Use fraynet.bus.v1.TaskResult.$Properties instead.
             */
            interface ITaskResult extends fraynet.bus.v1.TaskResult.$Properties {
            }

            /** Represents a TaskResult. */
            class TaskResult {

                /**
                 * Constructs a new TaskResult.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.TaskResult.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** TaskResult region. */
                region: number;

                /** TaskResult id. */
                id: number;

                /** TaskResult outcome. */
                outcome: string;

                /**
                 * Encodes the specified TaskResult message. Does not implicitly {@link fraynet.bus.v1.TaskResult.verify|verify} messages.
                 * @param message TaskResult message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.TaskResult.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a TaskResult message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.TaskResult & fraynet.bus.v1.TaskResult.$Shape} TaskResult
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.TaskResult & fraynet.bus.v1.TaskResult.$Shape;
            }

            namespace TaskResult {

                /** Properties of a TaskResult. */
                interface $Properties {

                    /** TaskResult region */
                    region?: (number|null);

                    /** TaskResult id */
                    id?: (number|null);

                    /** TaskResult outcome */
                    outcome?: (string|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a TaskResult. */
                type $Shape = fraynet.bus.v1.TaskResult.$Properties;
            }

            /**
             * Properties of a Search.
             * @deprecated Use fraynet.bus.v1.Search.$Properties instead.
             */
            interface ISearch extends fraynet.bus.v1.Search.$Properties {
            }

            /** Represents a Search. */
            class Search {

                /**
                 * Constructs a new Search.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Search.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Search round. */
                round: number;

                /** Search accounts. */
                accounts: string[];

                /** Search loginEpochs. */
                loginEpochs: number[];

                /**
                 * Encodes the specified Search message. Does not implicitly {@link fraynet.bus.v1.Search.verify|verify} messages.
                 * @param message Search message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Search.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Search message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Search & fraynet.bus.v1.Search.$Shape} Search
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Search & fraynet.bus.v1.Search.$Shape;
            }

            namespace Search {

                /** Properties of a Search. */
                interface $Properties {

                    /** Search round */
                    round?: (number|null);

                    /** Search accounts */
                    accounts?: (string[]|null);

                    /** Search loginEpochs */
                    loginEpochs?: (number[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Search. */
                type $Shape = fraynet.bus.v1.Search.$Properties;
            }

            /**
             * Properties of a SearchAnswer.
             * @deprecated Use fraynet.bus.v1.SearchAnswer.$Properties instead.
             */
            interface ISearchAnswer extends fraynet.bus.v1.SearchAnswer.$Properties {
            }

            /** Represents a SearchAnswer. */
            class SearchAnswer {

                /**
                 * Constructs a new SearchAnswer.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.SearchAnswer.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** SearchAnswer round. */
                round: number;

                /** SearchAnswer searched. */
                searched: number[];

                /** SearchAnswer accounts. */
                accounts: string[];

                /** SearchAnswer regions. */
                regions: number[];

                /** SearchAnswer epochs. */
                epochs: number[];

                /** SearchAnswer passed. */
                passed: string[];

                /**
                 * Encodes the specified SearchAnswer message. Does not implicitly {@link fraynet.bus.v1.SearchAnswer.verify|verify} messages.
                 * @param message SearchAnswer message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.SearchAnswer.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a SearchAnswer message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.SearchAnswer & fraynet.bus.v1.SearchAnswer.$Shape} SearchAnswer
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.SearchAnswer & fraynet.bus.v1.SearchAnswer.$Shape;
            }

            namespace SearchAnswer {

                /** Properties of a SearchAnswer. */
                interface $Properties {

                    /** SearchAnswer round */
                    round?: (number|null);

                    /** SearchAnswer searched */
                    searched?: (number[]|null);

                    /** SearchAnswer accounts */
                    accounts?: (string[]|null);

                    /** SearchAnswer regions */
                    regions?: (number[]|null);

                    /** SearchAnswer epochs */
                    epochs?: (number[]|null);

                    /** SearchAnswer passed */
                    passed?: (string[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a SearchAnswer. */
                type $Shape = fraynet.bus.v1.SearchAnswer.$Properties;
            }

            /**
             * Properties of a Nudge.
             * @deprecated Use fraynet.bus.v1.Nudge.$Properties instead.
             */
            interface INudge extends fraynet.bus.v1.Nudge.$Properties {
            }

            /** Represents a Nudge. */
            class Nudge {

                /**
                 * Constructs a new Nudge.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Nudge.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Nudge account. */
                account: string;

                /** Nudge about. */
                about: string;

                /**
                 * Encodes the specified Nudge message. Does not implicitly {@link fraynet.bus.v1.Nudge.verify|verify} messages.
                 * @param message Nudge message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Nudge.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Nudge message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Nudge & fraynet.bus.v1.Nudge.$Shape} Nudge
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Nudge & fraynet.bus.v1.Nudge.$Shape;
            }

            namespace Nudge {

                /** Properties of a Nudge. */
                interface $Properties {

                    /** Nudge account */
                    account?: (string|null);

                    /** Nudge about */
                    about?: (string|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Nudge. */
                type $Shape = fraynet.bus.v1.Nudge.$Properties;
            }

            /**
             * Properties of a LobbyBeacon.
             * @deprecated Use fraynet.bus.v1.LobbyBeacon.$Properties instead.
             */
            interface ILobbyBeacon extends fraynet.bus.v1.LobbyBeacon.$Properties {
            }

            /** Represents a LobbyBeacon. */
            class LobbyBeacon {

                /**
                 * Constructs a new LobbyBeacon.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.LobbyBeacon.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** LobbyBeacon entries. */
                entries: number;

                /** LobbyBeacon isOpen. */
                isOpen: boolean;

                /**
                 * Encodes the specified LobbyBeacon message. Does not implicitly {@link fraynet.bus.v1.LobbyBeacon.verify|verify} messages.
                 * @param message LobbyBeacon message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.LobbyBeacon.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a LobbyBeacon message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.LobbyBeacon & fraynet.bus.v1.LobbyBeacon.$Shape} LobbyBeacon
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.LobbyBeacon & fraynet.bus.v1.LobbyBeacon.$Shape;
            }

            namespace LobbyBeacon {

                /** Properties of a LobbyBeacon. */
                interface $Properties {

                    /** LobbyBeacon entries */
                    entries?: (number|null);

                    /** LobbyBeacon isOpen */
                    isOpen?: (boolean|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a LobbyBeacon. */
                type $Shape = fraynet.bus.v1.LobbyBeacon.$Properties;
            }

            /**
             * Properties of a ChannelOffer.
             * @deprecated Use fraynet.bus.v1.ChannelOffer.$Properties instead.
             */
            interface IChannelOffer extends fraynet.bus.v1.ChannelOffer.$Properties {
            }

            /** Represents a ChannelOffer. */
            class ChannelOffer {

                /**
                 * Constructs a new ChannelOffer.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.ChannelOffer.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** ChannelOffer channel. */
                channel: number;

                /** ChannelOffer isOpen. */
                isOpen: boolean;

                /**
                 * Encodes the specified ChannelOffer message. Does not implicitly {@link fraynet.bus.v1.ChannelOffer.verify|verify} messages.
                 * @param message ChannelOffer message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.ChannelOffer.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a ChannelOffer message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.ChannelOffer & fraynet.bus.v1.ChannelOffer.$Shape} ChannelOffer
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.ChannelOffer & fraynet.bus.v1.ChannelOffer.$Shape;
            }

            namespace ChannelOffer {

                /** Properties of a ChannelOffer. */
                interface $Properties {

                    /** ChannelOffer channel */
                    channel?: (number|null);

                    /** ChannelOffer isOpen */
                    isOpen?: (boolean|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a ChannelOffer. */
                type $Shape = fraynet.bus.v1.ChannelOffer.$Properties;
            }

            /**
             * Properties of a ChannelTraffic.
             * @deprecated Use fraynet.bus.v1.ChannelTraffic.$Properties instead.
             */
            interface IChannelTraffic extends fraynet.bus.v1.ChannelTraffic.$Properties {
            }

            /** Represents a ChannelTraffic. */
            class ChannelTraffic {

                /**
                 * Constructs a new ChannelTraffic.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.ChannelTraffic.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** ChannelTraffic stream. */
                stream: number;

                /** ChannelTraffic slice. */
                slice?: (fraynet.bus.v1.StreamSlice.$Properties|null);

                /** ChannelTraffic isOpen. */
                isOpen: boolean;

                /** ChannelTraffic unreliable. */
                unreliable: fraynet.bus.v1.UnreliableMessage.$Properties[];

                /**
                 * Encodes the specified ChannelTraffic message. Does not implicitly {@link fraynet.bus.v1.ChannelTraffic.verify|verify} messages.
                 * @param message ChannelTraffic message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.ChannelTraffic.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a ChannelTraffic message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.ChannelTraffic & fraynet.bus.v1.ChannelTraffic.$Shape} ChannelTraffic
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.ChannelTraffic & fraynet.bus.v1.ChannelTraffic.$Shape;
            }

            namespace ChannelTraffic {

                /** Properties of a ChannelTraffic. */
                interface $Properties {

                    /** ChannelTraffic stream */
                    stream?: (number|null);

                    /** ChannelTraffic slice */
                    slice?: (fraynet.bus.v1.StreamSlice.$Properties|null);

                    /** ChannelTraffic isOpen */
                    isOpen?: (boolean|null);

                    /** ChannelTraffic unreliable */
                    unreliable?: (fraynet.bus.v1.UnreliableMessage.$Properties[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a ChannelTraffic. */
                type $Shape = {
                  stream?: number|null;
                  slice?: fraynet.bus.v1.StreamSlice.$Shape|null;
                  isOpen?: boolean|null;
                  unreliable?: fraynet.bus.v1.UnreliableMessage.$Shape[]|null;
                  $unknowns?: Uint8Array[];
                };
            }

            /**
             * Properties of an UnreliableMessage.
             * @deprecated Use fraynet.bus.v1.UnreliableMessage.$Properties instead.
             */
            interface IUnreliableMessage extends fraynet.bus.v1.UnreliableMessage.$Properties {
            }

            /** Represents an UnreliableMessage. */
            class UnreliableMessage {

                /**
                 * Constructs a new UnreliableMessage.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.UnreliableMessage.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** UnreliableMessage connection. */
                connection: number;

                /** UnreliableMessage bytes. */
                bytes: Uint8Array;

                /**
                 * Encodes the specified UnreliableMessage message. Does not implicitly {@link fraynet.bus.v1.UnreliableMessage.verify|verify} messages.
                 * @param message UnreliableMessage message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.UnreliableMessage.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an UnreliableMessage message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.UnreliableMessage & fraynet.bus.v1.UnreliableMessage.$Shape} UnreliableMessage
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.UnreliableMessage & fraynet.bus.v1.UnreliableMessage.$Shape;
            }

            namespace UnreliableMessage {

                /** Properties of an UnreliableMessage. */
                interface $Properties {

                    /** UnreliableMessage connection */
                    connection?: (number|null);

                    /** UnreliableMessage bytes */
                    bytes?: (Uint8Array|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of an UnreliableMessage. */
                type $Shape = fraynet.bus.v1.UnreliableMessage.$Properties;
            }

            /**
             * Properties of a ChannelJoin.
             * @deprecated Use fraynet.bus.v1.ChannelJoin.$Properties instead.
             */
            interface IChannelJoin extends fraynet.bus.v1.ChannelJoin.$Properties {
            }

            /** Represents a ChannelJoin. */
            class ChannelJoin {

                /**
                 * Constructs a new ChannelJoin.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.ChannelJoin.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** ChannelJoin account. */
                account: string;

                /** ChannelJoin session. */
                session: string;

                /** ChannelJoin generation. */
                generation: number;

                /** ChannelJoin data. */
                data: Uint8Array;

                /** ChannelJoin entity. */
                entity: number;

                /** ChannelJoin rttMs. */
                rttMs: number;

                /**
                 * Encodes the specified ChannelJoin message. Does not implicitly {@link fraynet.bus.v1.ChannelJoin.verify|verify} messages.
                 * @param message ChannelJoin message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.ChannelJoin.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a ChannelJoin message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.ChannelJoin & fraynet.bus.v1.ChannelJoin.$Shape} ChannelJoin
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.ChannelJoin & fraynet.bus.v1.ChannelJoin.$Shape;
            }

            namespace ChannelJoin {

                /** Properties of a ChannelJoin. */
                interface $Properties {

                    /** ChannelJoin account */
                    account?: (string|null);

                    /** ChannelJoin session */
                    session?: (string|null);

                    /** ChannelJoin generation */
                    generation?: (number|null);

                    /** ChannelJoin data */
                    data?: (Uint8Array|null);

                    /** ChannelJoin entity */
                    entity?: (number|null);

                    /** ChannelJoin rttMs */
                    rttMs?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a ChannelJoin. */
                type $Shape = fraynet.bus.v1.ChannelJoin.$Properties;
            }

            /**
             * Properties of a PeerGroup.
             * @deprecated Use fraynet.bus.v1.PeerGroup.$Properties instead.
             */
            interface IPeerGroup extends fraynet.bus.v1.PeerGroup.$Properties {
            }

            /** Represents a PeerGroup. */
            class PeerGroup {

                /**
                 * Constructs a new PeerGroup.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.PeerGroup.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** PeerGroup id. */
                id: string;

                /** PeerGroup slot. */
                slot: number;

                /** PeerGroup isHost. */
                isHost: boolean;

                /** PeerGroup peers. */
                peers: fraynet.bus.v1.Peer.$Properties[];

                /** PeerGroup promoted. */
                promoted: number[];

                /**
                 * Encodes the specified PeerGroup message. Does not implicitly {@link fraynet.bus.v1.PeerGroup.verify|verify} messages.
                 * @param message PeerGroup message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.PeerGroup.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a PeerGroup message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.PeerGroup & fraynet.bus.v1.PeerGroup.$Shape} PeerGroup
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.PeerGroup & fraynet.bus.v1.PeerGroup.$Shape;
            }

            namespace PeerGroup {

                /** Properties of a PeerGroup. */
                interface $Properties {

                    /** PeerGroup id */
                    id?: (string|null);

                    /** PeerGroup slot */
                    slot?: (number|null);

                    /** PeerGroup isHost */
                    isHost?: (boolean|null);

                    /** PeerGroup peers */
                    peers?: (fraynet.bus.v1.Peer.$Properties[]|null);

                    /** PeerGroup promoted */
                    promoted?: (number[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a PeerGroup. */
                type $Shape = fraynet.bus.v1.PeerGroup.$Properties;
            }

            /**
             * Properties of a Peer.
             * @deprecated Use fraynet.bus.v1.Peer.$Properties instead.
             */
            interface IPeer extends fraynet.bus.v1.Peer.$Properties {
            }

            /** Represents a Peer. */
            class Peer {

                /**
                 * Constructs a new Peer.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.Peer.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Peer slot. */
                slot: number;

                /** Peer gateway. */
                gateway: string;

                /** Peer connection. */
                connection: number;

                /**
                 * Encodes the specified Peer message. Does not implicitly {@link fraynet.bus.v1.Peer.verify|verify} messages.
                 * @param message Peer message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.Peer.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Peer message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Peer & fraynet.bus.v1.Peer.$Shape} Peer
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.Peer & fraynet.bus.v1.Peer.$Shape;
            }

            namespace Peer {

                /** Properties of a Peer. */
                interface $Properties {

                    /** Peer slot */
                    slot?: (number|null);

                    /** Peer gateway */
                    gateway?: (string|null);

                    /** Peer connection */
                    connection?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Peer. */
                type $Shape = fraynet.bus.v1.Peer.$Properties;
            }

            /**
             * Properties of a PeerTraffic.
             * @deprecated Use fraynet.bus.v1.PeerTraffic.$Properties instead.
             */
            interface IPeerTraffic extends fraynet.bus.v1.PeerTraffic.$Properties {
            }

            /** Represents a PeerTraffic. */
            class PeerTraffic {

                /**
                 * Constructs a new PeerTraffic.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.PeerTraffic.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** PeerTraffic messages. */
                messages: fraynet.bus.v1.PeerMessage.$Properties[];

                /**
                 * Encodes the specified PeerTraffic message. Does not implicitly {@link fraynet.bus.v1.PeerTraffic.verify|verify} messages.
                 * @param message PeerTraffic message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.PeerTraffic.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a PeerTraffic message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.PeerTraffic & fraynet.bus.v1.PeerTraffic.$Shape} PeerTraffic
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.PeerTraffic & fraynet.bus.v1.PeerTraffic.$Shape;
            }

            namespace PeerTraffic {

                /** Properties of a PeerTraffic. */
                interface $Properties {

                    /** PeerTraffic messages */
                    messages?: (fraynet.bus.v1.PeerMessage.$Properties[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a PeerTraffic. */
                type $Shape = fraynet.bus.v1.PeerTraffic.$Properties;
            }

            /**
             * Properties of a PeerMessage.
             * @deprecated Use fraynet.bus.v1.PeerMessage.$Properties instead.
             */
            interface IPeerMessage extends fraynet.bus.v1.PeerMessage.$Properties {
            }

            /** Represents a PeerMessage. */
            class PeerMessage {

                /**
                 * Constructs a new PeerMessage.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.PeerMessage.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** PeerMessage group. */
                group: string;

                /** PeerMessage slot. */
                slot: number;

                /** PeerMessage connections. */
                connections: number[];

                /** PeerMessage bytes. */
                bytes: Uint8Array;

                /** PeerMessage isReliable. */
                isReliable: boolean;

                /**
                 * Encodes the specified PeerMessage message. Does not implicitly {@link fraynet.bus.v1.PeerMessage.verify|verify} messages.
                 * @param message PeerMessage message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.PeerMessage.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a PeerMessage message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.PeerMessage & fraynet.bus.v1.PeerMessage.$Shape} PeerMessage
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.PeerMessage & fraynet.bus.v1.PeerMessage.$Shape;
            }

            namespace PeerMessage {

                /** Properties of a PeerMessage. */
                interface $Properties {

                    /** PeerMessage group */
                    group?: (string|null);

                    /** PeerMessage slot */
                    slot?: (number|null);

                    /** PeerMessage connections */
                    connections?: (number[]|null);

                    /** PeerMessage bytes */
                    bytes?: (Uint8Array|null);

                    /** PeerMessage isReliable */
                    isReliable?: (boolean|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a PeerMessage. */
                type $Shape = fraynet.bus.v1.PeerMessage.$Properties;
            }

            /**
             * Properties of an UnreliableValues.
             * @deprecated Use fraynet.bus.v1.UnreliableValues.$Properties instead.
             */
            interface IUnreliableValues extends fraynet.bus.v1.UnreliableValues.$Properties {
            }

            /** Represents an UnreliableValues. */
            class UnreliableValues {

                /**
                 * Constructs a new UnreliableValues.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.bus.v1.UnreliableValues.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** UnreliableValues writes. */
                writes: Uint8Array;

                /**
                 * Encodes the specified UnreliableValues message. Does not implicitly {@link fraynet.bus.v1.UnreliableValues.verify|verify} messages.
                 * @param message UnreliableValues message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.bus.v1.UnreliableValues.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an UnreliableValues message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.UnreliableValues & fraynet.bus.v1.UnreliableValues.$Shape} UnreliableValues
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.bus.v1.UnreliableValues & fraynet.bus.v1.UnreliableValues.$Shape;
            }

            namespace UnreliableValues {

                /** Properties of an UnreliableValues. */
                interface $Properties {

                    /** UnreliableValues writes */
                    writes?: (Uint8Array|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of an UnreliableValues. */
                type $Shape = fraynet.bus.v1.UnreliableValues.$Properties;
            }
        }
    }
}
