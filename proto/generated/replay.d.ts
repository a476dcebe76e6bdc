import * as $protobuf from "protobufjs/minimal.js";
import Long = require("long");

/** Namespace fraynet. */
export namespace fraynet {

    /** Namespace replay. */
    namespace replay {

        /** Namespace v1. */
        namespace v1 {

            /**
             * Properties of a Head.
             * @deprecated Use fraynet.replay.v1.Head.$Properties instead.
             */
            interface IHead extends fraynet.replay.v1.Head.$Properties {
            }

            /** Represents a Head. */
            class Head {

                /**
                 * Constructs a new Head.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Head.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Head region. */
                region: number;

                /** Head epoch. */
                epoch: number;

                /** Head zone. */
                zone: string;

                /** Head unixMs. */
                unixMs: number;

                /** Head game. */
                game: string;

                /** Head schemaHash. */
                schemaHash: string;

                /** Head continues. */
                continues: boolean;

                /** Head room. */
                room?: (fraynet.replay.v1.Room.$Properties|null);

                /**
                 * Encodes the specified Head message. Does not implicitly {@link fraynet.replay.v1.Head.verify|verify} messages.
                 * @param message Head message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Head.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Head message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Head & fraynet.replay.v1.Head.$Shape} Head
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Head & fraynet.replay.v1.Head.$Shape;
            }

            namespace Head {

                /** Properties of a Head. */
                interface $Properties {

                    /** Head region */
                    region?: (number|null);

                    /** Head epoch */
                    epoch?: (number|null);

                    /** Head zone */
                    zone?: (string|null);

                    /** Head unixMs */
                    unixMs?: (number|null);

                    /** Head game */
                    game?: (string|null);

                    /** Head schemaHash */
                    schemaHash?: (string|null);

                    /** Head continues */
                    continues?: (boolean|null);

                    /** Head room */
                    room?: (fraynet.replay.v1.Room.$Properties|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Head. */
                type $Shape = fraynet.replay.v1.Head.$Properties;
            }

            /**
             * Properties of a Room.
             * @deprecated Use fraynet.replay.v1.Room.$Properties instead.
             */
            interface IRoom extends fraynet.replay.v1.Room.$Properties {
            }

            /** Represents a Room. */
            class Room {

                /**
                 * Constructs a new Room.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Room.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Room id. */
                id: string;

                /** Room mode. */
                mode: string;

                /** Room settings. */
                settings: string;

                /**
                 * Encodes the specified Room message. Does not implicitly {@link fraynet.replay.v1.Room.verify|verify} messages.
                 * @param message Room message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Room.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Room message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Room & fraynet.replay.v1.Room.$Shape} Room
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Room & fraynet.replay.v1.Room.$Shape;
            }

            namespace Room {

                /** Properties of a Room. */
                interface $Properties {

                    /** Room id */
                    id?: (string|null);

                    /** Room mode */
                    mode?: (string|null);

                    /** Room settings */
                    settings?: (string|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Room. */
                type $Shape = fraynet.replay.v1.Room.$Properties;
            }

            /**
             * Properties of a RoomKeyframe.
             * @deprecated Use fraynet.replay.v1.RoomKeyframe.$Properties instead.
             */
            interface IRoomKeyframe extends fraynet.replay.v1.RoomKeyframe.$Properties {
            }

            /** Represents a RoomKeyframe. */
            class RoomKeyframe {

                /**
                 * Constructs a new RoomKeyframe.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.RoomKeyframe.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** RoomKeyframe snapshot. */
                snapshot: Uint8Array;

                /**
                 * Encodes the specified RoomKeyframe message. Does not implicitly {@link fraynet.replay.v1.RoomKeyframe.verify|verify} messages.
                 * @param message RoomKeyframe message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.RoomKeyframe.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a RoomKeyframe message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.RoomKeyframe & fraynet.replay.v1.RoomKeyframe.$Shape} RoomKeyframe
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.RoomKeyframe & fraynet.replay.v1.RoomKeyframe.$Shape;
            }

            namespace RoomKeyframe {

                /** Properties of a RoomKeyframe. */
                interface $Properties {

                    /** RoomKeyframe snapshot */
                    snapshot?: (Uint8Array|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a RoomKeyframe. */
                type $Shape = fraynet.replay.v1.RoomKeyframe.$Properties;
            }

            /**
             * Properties of a RoomTicks.
             * @deprecated Use fraynet.replay.v1.RoomTicks.$Properties instead.
             */
            interface IRoomTicks extends fraynet.replay.v1.RoomTicks.$Properties {
            }

            /** Represents a RoomTicks. */
            class RoomTicks {

                /**
                 * Constructs a new RoomTicks.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.RoomTicks.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** RoomTicks rows. */
                rows: Uint8Array;

                /**
                 * Encodes the specified RoomTicks message. Does not implicitly {@link fraynet.replay.v1.RoomTicks.verify|verify} messages.
                 * @param message RoomTicks message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.RoomTicks.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a RoomTicks message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.RoomTicks & fraynet.replay.v1.RoomTicks.$Shape} RoomTicks
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.RoomTicks & fraynet.replay.v1.RoomTicks.$Shape;
            }

            namespace RoomTicks {

                /** Properties of a RoomTicks. */
                interface $Properties {

                    /** RoomTicks rows */
                    rows?: (Uint8Array|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a RoomTicks. */
                type $Shape = fraynet.replay.v1.RoomTicks.$Properties;
            }

            /**
             * Properties of a Keyframe.
             * @deprecated Use fraynet.replay.v1.Keyframe.$Properties instead.
             */
            interface IKeyframe extends fraynet.replay.v1.Keyframe.$Properties {
            }

            /** Represents a Keyframe. */
            class Keyframe {

                /**
                 * Constructs a new Keyframe.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Keyframe.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Keyframe checkpoint. */
                checkpoint: Uint8Array;

                /** Keyframe policy. */
                policy: string;

                /** Keyframe ghosts. */
                ghosts: fraynet.replay.v1.GhostList.$Properties[];

                /** Keyframe sessions. */
                sessions: fraynet.replay.v1.SessionNotes.$Properties[];

                /** Keyframe waiting. */
                waiting: number[];

                /** Keyframe lostTasks. */
                lostTasks: number[];

                /** Keyframe hidden. */
                hidden: number[];

                /** Keyframe hiddenVisibleTo. */
                hiddenVisibleTo: number[];

                /** Keyframe historyTicks. */
                historyTicks: number[];

                /** Keyframe historyMovesM. */
                historyMovesM: number[];

                /** Keyframe historyRows. */
                historyRows: Uint8Array;

                /** Keyframe conditions. */
                conditions?: (fraynet.replay.v1.Conditions.$Properties|null);

                /**
                 * Encodes the specified Keyframe message. Does not implicitly {@link fraynet.replay.v1.Keyframe.verify|verify} messages.
                 * @param message Keyframe message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Keyframe.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Keyframe message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Keyframe & fraynet.replay.v1.Keyframe.$Shape} Keyframe
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Keyframe & fraynet.replay.v1.Keyframe.$Shape;
            }

            namespace Keyframe {

                /** Properties of a Keyframe. */
                interface $Properties {

                    /** Keyframe checkpoint */
                    checkpoint?: (Uint8Array|null);

                    /** Keyframe policy */
                    policy?: (string|null);

                    /** Keyframe ghosts */
                    ghosts?: (fraynet.replay.v1.GhostList.$Properties[]|null);

                    /** Keyframe sessions */
                    sessions?: (fraynet.replay.v1.SessionNotes.$Properties[]|null);

                    /** Keyframe waiting */
                    waiting?: (number[]|null);

                    /** Keyframe lostTasks */
                    lostTasks?: (number[]|null);

                    /** Keyframe hidden */
                    hidden?: (number[]|null);

                    /** Keyframe hiddenVisibleTo */
                    hiddenVisibleTo?: (number[]|null);

                    /** Keyframe historyTicks */
                    historyTicks?: (number[]|null);

                    /** Keyframe historyMovesM */
                    historyMovesM?: (number[]|null);

                    /** Keyframe historyRows */
                    historyRows?: (Uint8Array|null);

                    /** Keyframe conditions */
                    conditions?: (fraynet.replay.v1.Conditions.$Properties|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Keyframe. */
                type $Shape = fraynet.replay.v1.Keyframe.$Properties;
            }

            /**
             * Properties of a SessionNotes.
             * @deprecated Use fraynet.replay.v1.SessionNotes.$Properties instead.
             */
            interface ISessionNotes extends fraynet.replay.v1.SessionNotes.$Properties {
            }

            /** Represents a SessionNotes. */
            class SessionNotes {

                /**
                 * Constructs a new SessionNotes.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.SessionNotes.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** SessionNotes entity. */
                entity: number;

                /** SessionNotes link. */
                link: string;

                /** SessionNotes groups. */
                groups: number;

                /** SessionNotes promoted. */
                promoted: number[];

                /** SessionNotes lagTicks. */
                lagTicks: number;

                /** SessionNotes ack. */
                ack: number;

                /** SessionNotes isAiming. */
                isAiming: boolean;

                /**
                 * Encodes the specified SessionNotes message. Does not implicitly {@link fraynet.replay.v1.SessionNotes.verify|verify} messages.
                 * @param message SessionNotes message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.SessionNotes.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a SessionNotes message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.SessionNotes & fraynet.replay.v1.SessionNotes.$Shape} SessionNotes
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.SessionNotes & fraynet.replay.v1.SessionNotes.$Shape;
            }

            namespace SessionNotes {

                /** Properties of a SessionNotes. */
                interface $Properties {

                    /** SessionNotes entity */
                    entity?: (number|null);

                    /** SessionNotes link */
                    link?: (string|null);

                    /** SessionNotes groups */
                    groups?: (number|null);

                    /** SessionNotes promoted */
                    promoted?: (number[]|null);

                    /** SessionNotes lagTicks */
                    lagTicks?: (number|null);

                    /** SessionNotes ack */
                    ack?: (number|null);

                    /** SessionNotes isAiming */
                    isAiming?: (boolean|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a SessionNotes. */
                type $Shape = fraynet.replay.v1.SessionNotes.$Properties;
            }

            /**
             * Properties of a Ticks.
             * @deprecated Use fraynet.replay.v1.Ticks.$Properties instead.
             */
            interface ITicks extends fraynet.replay.v1.Ticks.$Properties {
            }

            /** Represents a Ticks. */
            class Ticks {

                /**
                 * Constructs a new Ticks.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Ticks.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Ticks ticks. */
                ticks: fraynet.replay.v1.Tick.$Properties[];

                /**
                 * Encodes the specified Ticks message. Does not implicitly {@link fraynet.replay.v1.Ticks.verify|verify} messages.
                 * @param message Ticks message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Ticks.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Ticks message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Ticks & fraynet.replay.v1.Ticks.$Shape} Ticks
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Ticks & fraynet.replay.v1.Ticks.$Shape;
            }

            namespace Ticks {

                /** Properties of a Ticks. */
                interface $Properties {

                    /** Ticks ticks */
                    ticks?: (fraynet.replay.v1.Tick.$Properties[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Ticks. */
                type $Shape = {
                  ticks?: fraynet.replay.v1.Tick.$Shape[]|null;
                  $unknowns?: Uint8Array[];
                };
            }

            /**
             * Properties of a Tick.
             * @deprecated Use fraynet.replay.v1.Tick.$Properties instead.
             */
            interface ITick extends fraynet.replay.v1.Tick.$Properties {
            }

            /** Represents a Tick. */
            class Tick {

                /**
                 * Constructs a new Tick.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Tick.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Tick tick. */
                tick: number;

                /** Tick steps. */
                steps: fraynet.replay.v1.Step.$Properties[];

                /** Tick arrivals. */
                arrivals: fraynet.replay.v1.Arrival.$Properties[];

                /** Tick checksum. */
                checksum: number;

                /** Tick randomChecksum. */
                randomChecksum: number;

                /** Tick changeRows. */
                changeRows: Uint8Array;

                /** Tick actRows. */
                actRows: Uint8Array;

                /** Tick stops. */
                stops: fraynet.replay.v1.Stop.$Properties[];

                /** Tick setAside. */
                setAside: string[];

                /** Tick cutAt. */
                cutAt: number;

                /**
                 * Encodes the specified Tick message. Does not implicitly {@link fraynet.replay.v1.Tick.verify|verify} messages.
                 * @param message Tick message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Tick.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Tick message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Tick & fraynet.replay.v1.Tick.$Shape} Tick
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Tick & fraynet.replay.v1.Tick.$Shape;
            }

            namespace Tick {

                /** Properties of a Tick. */
                interface $Properties {

                    /** Tick tick */
                    tick?: (number|null);

                    /** Tick steps */
                    steps?: (fraynet.replay.v1.Step.$Properties[]|null);

                    /** Tick arrivals */
                    arrivals?: (fraynet.replay.v1.Arrival.$Properties[]|null);

                    /** Tick checksum */
                    checksum?: (number|null);

                    /** Tick randomChecksum */
                    randomChecksum?: (number|null);

                    /** Tick changeRows */
                    changeRows?: (Uint8Array|null);

                    /** Tick actRows */
                    actRows?: (Uint8Array|null);

                    /** Tick stops */
                    stops?: (fraynet.replay.v1.Stop.$Properties[]|null);

                    /** Tick setAside */
                    setAside?: (string[]|null);

                    /** Tick cutAt */
                    cutAt?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Tick. */
                type $Shape = {
                  tick?: number|null;
                  steps?: fraynet.replay.v1.Step.$Shape[]|null;
                  arrivals?: fraynet.replay.v1.Arrival.$Shape[]|null;
                  checksum?: number|null;
                  randomChecksum?: number|null;
                  changeRows?: Uint8Array|null;
                  actRows?: Uint8Array|null;
                  stops?: fraynet.replay.v1.Stop.$Shape[]|null;
                  setAside?: string[]|null;
                  cutAt?: number|null;
                  $unknowns?: Uint8Array[];
                };
            }

            /**
             * Properties of a Stop.
             * @deprecated Use fraynet.replay.v1.Stop.$Properties instead.
             */
            interface IStop extends fraynet.replay.v1.Stop.$Properties {
            }

            /** Represents a Stop. */
            class Stop {

                /**
                 * Constructs a new Stop.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Stop.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Stop handler. */
                handler: string;

                /** Stop call. */
                call: number;

                /** Stop uses. */
                uses: number;

                /**
                 * Encodes the specified Stop message. Does not implicitly {@link fraynet.replay.v1.Stop.verify|verify} messages.
                 * @param message Stop message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Stop.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Stop message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Stop & fraynet.replay.v1.Stop.$Shape} Stop
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Stop & fraynet.replay.v1.Stop.$Shape;
            }

            namespace Stop {

                /** Properties of a Stop. */
                interface $Properties {

                    /** Stop handler */
                    handler?: (string|null);

                    /** Stop call */
                    call?: (number|null);

                    /** Stop uses */
                    uses?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Stop. */
                type $Shape = fraynet.replay.v1.Stop.$Properties;
            }

            /**
             * Properties of a Conditions.
             * @deprecated Use fraynet.replay.v1.Conditions.$Properties instead.
             */
            interface IConditions extends fraynet.replay.v1.Conditions.$Properties {
            }

            /** Represents a Conditions. */
            class Conditions {

                /**
                 * Constructs a new Conditions.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Conditions.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Conditions settledTick. */
                settledTick: number;

                /** Conditions backlogged. */
                backlogged: number[];

                /**
                 * Encodes the specified Conditions message. Does not implicitly {@link fraynet.replay.v1.Conditions.verify|verify} messages.
                 * @param message Conditions message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Conditions.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Conditions message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Conditions & fraynet.replay.v1.Conditions.$Shape} Conditions
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Conditions & fraynet.replay.v1.Conditions.$Shape;
            }

            namespace Conditions {

                /** Properties of a Conditions. */
                interface $Properties {

                    /** Conditions settledTick */
                    settledTick?: (number|null);

                    /** Conditions backlogged */
                    backlogged?: (number[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Conditions. */
                type $Shape = fraynet.replay.v1.Conditions.$Properties;
            }

            /**
             * Properties of a Step.
             * @deprecated Use fraynet.replay.v1.Step.$Properties instead.
             */
            interface IStep extends fraynet.replay.v1.Step.$Properties {
            }

            /** Represents a Step. */
            class Step {

                /**
                 * Constructs a new Step.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Step.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Step inputRows. */
                inputRows?: (Uint8Array|null);

                /** Step ghosts. */
                ghosts?: (fraynet.replay.v1.GhostList.$Properties|null);

                /** Step parcel. */
                parcel?: (fraynet.replay.v1.Parcel.$Properties|null);

                /** Step handoff. */
                handoff?: (fraynet.replay.v1.Handoff.$Properties|null);

                /** Step reconnect. */
                reconnect?: (fraynet.replay.v1.Reconnect.$Properties|null);

                /** Step forget. */
                forget?: (fraynet.replay.v1.Forget.$Properties|null);

                /** Step policy. */
                policy?: (string|null);

                /** Step body. */
                body?: ("inputRows"|"ghosts"|"parcel"|"handoff"|"reconnect"|"forget"|"policy");

                /**
                 * Encodes the specified Step message. Does not implicitly {@link fraynet.replay.v1.Step.verify|verify} messages.
                 * @param message Step message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Step.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Step message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Step & fraynet.replay.v1.Step.$Shape} Step
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Step & fraynet.replay.v1.Step.$Shape;
            }

            namespace Step {

                /** Properties of a Step. */
                interface $Properties {

                    /** Step inputRows */
                    inputRows?: (Uint8Array|null);

                    /** Step ghosts */
                    ghosts?: (fraynet.replay.v1.GhostList.$Properties|null);

                    /** Step parcel */
                    parcel?: (fraynet.replay.v1.Parcel.$Properties|null);

                    /** Step handoff */
                    handoff?: (fraynet.replay.v1.Handoff.$Properties|null);

                    /** Step reconnect */
                    reconnect?: (fraynet.replay.v1.Reconnect.$Properties|null);

                    /** Step forget */
                    forget?: (fraynet.replay.v1.Forget.$Properties|null);

                    /** Step policy */
                    policy?: (string|null);

                    /** Step body */
                    body?: ("inputRows"|"ghosts"|"parcel"|"handoff"|"reconnect"|"forget"|"policy");

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Narrowed shape of a Step. */
                type $Shape = {
                  inputRows?: Uint8Array|null;
                  ghosts?: fraynet.replay.v1.GhostList.$Shape|null;
                  parcel?: fraynet.replay.v1.Parcel.$Shape|null;
                  handoff?: fraynet.replay.v1.Handoff.$Shape|null;
                  reconnect?: fraynet.replay.v1.Reconnect.$Shape|null;
                  forget?: fraynet.replay.v1.Forget.$Shape|null;
                  policy?: string|null;
                  $unknowns?: Uint8Array[];
                } & (
                  ({ body?: undefined; inputRows?: null; ghosts?: null; parcel?: null; handoff?: null; reconnect?: null; forget?: null; policy?: null }|{ body?: "inputRows"; inputRows: Uint8Array; ghosts?: null; parcel?: null; handoff?: null; reconnect?: null; forget?: null; policy?: null }|{ body?: "ghosts"; inputRows?: null; ghosts: fraynet.replay.v1.GhostList.$Shape; parcel?: null; handoff?: null; reconnect?: null; forget?: null; policy?: null }|{ body?: "parcel"; inputRows?: null; ghosts?: null; parcel: fraynet.replay.v1.Parcel.$Shape; handoff?: null; reconnect?: null; forget?: null; policy?: null }|{ body?: "handoff"; inputRows?: null; ghosts?: null; parcel?: null; handoff: fraynet.replay.v1.Handoff.$Shape; reconnect?: null; forget?: null; policy?: null }|{ body?: "reconnect"; inputRows?: null; ghosts?: null; parcel?: null; handoff?: null; reconnect: fraynet.replay.v1.Reconnect.$Shape; forget?: null; policy?: null }|{ body?: "forget"; inputRows?: null; ghosts?: null; parcel?: null; handoff?: null; reconnect?: null; forget: fraynet.replay.v1.Forget.$Shape; policy?: null }|{ body?: "policy"; inputRows?: null; ghosts?: null; parcel?: null; handoff?: null; reconnect?: null; forget?: null; policy: string })
                );
            }

            /**
             * Properties of a GhostList.
             * @deprecated Use fraynet.replay.v1.GhostList.$Properties instead.
             */
            interface IGhostList extends fraynet.replay.v1.GhostList.$Properties {
            }

            /** Represents a GhostList. */
            class GhostList {

                /**
                 * Constructs a new GhostList.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.GhostList.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** GhostList from. */
                from: number;

                /** GhostList tick. */
                tick: number;

                /** GhostList rows. */
                rows: Uint8Array;

                /** GhostList players. */
                players: fraynet.replay.v1.GhostPlayer.$Properties[];

                /** GhostList despawned. */
                despawned: number[];

                /**
                 * Encodes the specified GhostList message. Does not implicitly {@link fraynet.replay.v1.GhostList.verify|verify} messages.
                 * @param message GhostList message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.GhostList.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a GhostList message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.GhostList & fraynet.replay.v1.GhostList.$Shape} GhostList
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.GhostList & fraynet.replay.v1.GhostList.$Shape;
            }

            namespace GhostList {

                /** Properties of a GhostList. */
                interface $Properties {

                    /** GhostList from */
                    from?: (number|null);

                    /** GhostList tick */
                    tick?: (number|null);

                    /** GhostList rows */
                    rows?: (Uint8Array|null);

                    /** GhostList players */
                    players?: (fraynet.replay.v1.GhostPlayer.$Properties[]|null);

                    /** GhostList despawned */
                    despawned?: (number[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a GhostList. */
                type $Shape = fraynet.replay.v1.GhostList.$Properties;
            }

            /**
             * Properties of a GhostPlayer.
             * @deprecated Use fraynet.replay.v1.GhostPlayer.$Properties instead.
             */
            interface IGhostPlayer extends fraynet.replay.v1.GhostPlayer.$Properties {
            }

            /** Represents a GhostPlayer. */
            class GhostPlayer {

                /**
                 * Constructs a new GhostPlayer.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.GhostPlayer.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** GhostPlayer entity. */
                entity: number;

                /** GhostPlayer account. */
                account: string;

                /** GhostPlayer stay. */
                stay: number;

                /**
                 * Encodes the specified GhostPlayer message. Does not implicitly {@link fraynet.replay.v1.GhostPlayer.verify|verify} messages.
                 * @param message GhostPlayer message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.GhostPlayer.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a GhostPlayer message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.GhostPlayer & fraynet.replay.v1.GhostPlayer.$Shape} GhostPlayer
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.GhostPlayer & fraynet.replay.v1.GhostPlayer.$Shape;
            }

            namespace GhostPlayer {

                /** Properties of a GhostPlayer. */
                interface $Properties {

                    /** GhostPlayer entity */
                    entity?: (number|null);

                    /** GhostPlayer account */
                    account?: (string|null);

                    /** GhostPlayer stay */
                    stay?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a GhostPlayer. */
                type $Shape = fraynet.replay.v1.GhostPlayer.$Properties;
            }

            /**
             * Properties of a Parcel.
             * @deprecated Use fraynet.replay.v1.Parcel.$Properties instead.
             */
            interface IParcel extends fraynet.replay.v1.Parcel.$Properties {
            }

            /** Represents a Parcel. */
            class Parcel {

                /**
                 * Constructs a new Parcel.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Parcel.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Parcel contents. */
                contents: Uint8Array;

                /** Parcel isStale. */
                isStale: boolean;

                /**
                 * Encodes the specified Parcel message. Does not implicitly {@link fraynet.replay.v1.Parcel.verify|verify} messages.
                 * @param message Parcel message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Parcel.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Parcel message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Parcel & fraynet.replay.v1.Parcel.$Shape} Parcel
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Parcel & fraynet.replay.v1.Parcel.$Shape;
            }

            namespace Parcel {

                /** Properties of a Parcel. */
                interface $Properties {

                    /** Parcel contents */
                    contents?: (Uint8Array|null);

                    /** Parcel isStale */
                    isStale?: (boolean|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Parcel. */
                type $Shape = fraynet.replay.v1.Parcel.$Properties;
            }

            /**
             * Properties of a Handoff.
             * @deprecated Use fraynet.replay.v1.Handoff.$Properties instead.
             */
            interface IHandoff extends fraynet.replay.v1.Handoff.$Properties {
            }

            /** Represents a Handoff. */
            class Handoff {

                /**
                 * Constructs a new Handoff.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Handoff.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Handoff region. */
                region: number;

                /** Handoff entities. */
                entities: number[];

                /**
                 * Encodes the specified Handoff message. Does not implicitly {@link fraynet.replay.v1.Handoff.verify|verify} messages.
                 * @param message Handoff message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Handoff.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Handoff message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Handoff & fraynet.replay.v1.Handoff.$Shape} Handoff
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Handoff & fraynet.replay.v1.Handoff.$Shape;
            }

            namespace Handoff {

                /** Properties of a Handoff. */
                interface $Properties {

                    /** Handoff region */
                    region?: (number|null);

                    /** Handoff entities */
                    entities?: (number[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Handoff. */
                type $Shape = fraynet.replay.v1.Handoff.$Properties;
            }

            /**
             * Properties of a Reconnect.
             * @deprecated Use fraynet.replay.v1.Reconnect.$Properties instead.
             */
            interface IReconnect extends fraynet.replay.v1.Reconnect.$Properties {
            }

            /** Represents a Reconnect. */
            class Reconnect {

                /**
                 * Constructs a new Reconnect.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Reconnect.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Reconnect entity. */
                entity: number;

                /** Reconnect generation. */
                generation: number;

                /**
                 * Encodes the specified Reconnect message. Does not implicitly {@link fraynet.replay.v1.Reconnect.verify|verify} messages.
                 * @param message Reconnect message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Reconnect.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Reconnect message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Reconnect & fraynet.replay.v1.Reconnect.$Shape} Reconnect
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Reconnect & fraynet.replay.v1.Reconnect.$Shape;
            }

            namespace Reconnect {

                /** Properties of a Reconnect. */
                interface $Properties {

                    /** Reconnect entity */
                    entity?: (number|null);

                    /** Reconnect generation */
                    generation?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Reconnect. */
                type $Shape = fraynet.replay.v1.Reconnect.$Properties;
            }

            /**
             * Properties of a Forget.
             * @deprecated Use fraynet.replay.v1.Forget.$Properties instead.
             */
            interface IForget extends fraynet.replay.v1.Forget.$Properties {
            }

            /** Represents a Forget. */
            class Forget {

                /**
                 * Constructs a new Forget.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Forget.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Forget arrivedBeforeTick. */
                arrivedBeforeTick: number;

                /** Forget departed. */
                departed: number[];

                /**
                 * Encodes the specified Forget message. Does not implicitly {@link fraynet.replay.v1.Forget.verify|verify} messages.
                 * @param message Forget message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Forget.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Forget message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Forget & fraynet.replay.v1.Forget.$Shape} Forget
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Forget & fraynet.replay.v1.Forget.$Shape;
            }

            namespace Forget {

                /** Properties of a Forget. */
                interface $Properties {

                    /** Forget arrivedBeforeTick */
                    arrivedBeforeTick?: (number|null);

                    /** Forget departed */
                    departed?: (number[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Forget. */
                type $Shape = fraynet.replay.v1.Forget.$Properties;
            }

            /**
             * Properties of an Arrival.
             * @deprecated Use fraynet.replay.v1.Arrival.$Properties instead.
             */
            interface IArrival extends fraynet.replay.v1.Arrival.$Properties {
            }

            /** Represents an Arrival. */
            class Arrival {

                /**
                 * Constructs a new Arrival.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Arrival.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Arrival entity. */
                entity: number;

                /** Arrival join. */
                join?: (fraynet.replay.v1.Join.$Properties|null);

                /** Arrival attach. */
                attach?: (number|null);

                /** Arrival message. */
                message?: (Uint8Array|null);

                /** Arrival leave. */
                leave?: (fraynet.replay.v1.Leave.$Properties|null);

                /** Arrival saved. */
                saved?: (number|null);

                /** Arrival verified. */
                verified?: (fraynet.replay.v1.Verified.$Properties|null);

                /** Arrival counterpart. */
                counterpart?: (fraynet.replay.v1.Counterpart.$Properties|null);

                /** Arrival task. */
                task?: (fraynet.replay.v1.Task.$Properties|null);

                /** Arrival links. */
                links?: (fraynet.replay.v1.Links.$Properties|null);

                /** Arrival effect. */
                effect?: (fraynet.replay.v1.Effect.$Properties|null);

                /** Arrival letter. */
                letter?: (fraynet.replay.v1.Letter.$Properties|null);

                /** Arrival taskDone. */
                taskDone?: (fraynet.replay.v1.TaskDone.$Properties|null);

                /** Arrival stored. */
                stored?: (number|null);

                /** Arrival conditions. */
                conditions?: (fraynet.replay.v1.Conditions.$Properties|null);

                /** Arrival whereabouts. */
                whereabouts?: (fraynet.replay.v1.Whereabouts.$Properties|null);

                /** Arrival migrate. */
                migrate?: (number|null);

                /** Arrival account. */
                account: string;

                /** Arrival mailTick. */
                mailTick: number;

                /** Arrival hops. */
                hops: number;

                /** Arrival migration. */
                migration: number;

                /** Arrival body. */
                body?: ("join"|"attach"|"message"|"leave"|"saved"|"verified"|"counterpart"|"task"|"links"|"effect"|"letter"|"taskDone"|"stored"|"conditions"|"whereabouts"|"migrate");

                /**
                 * Encodes the specified Arrival message. Does not implicitly {@link fraynet.replay.v1.Arrival.verify|verify} messages.
                 * @param message Arrival message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Arrival.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an Arrival message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Arrival & fraynet.replay.v1.Arrival.$Shape} Arrival
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Arrival & fraynet.replay.v1.Arrival.$Shape;
            }

            namespace Arrival {

                /** Properties of an Arrival. */
                interface $Properties {

                    /** Arrival entity */
                    entity?: (number|null);

                    /** Arrival join */
                    join?: (fraynet.replay.v1.Join.$Properties|null);

                    /** Arrival attach */
                    attach?: (number|null);

                    /** Arrival message */
                    message?: (Uint8Array|null);

                    /** Arrival leave */
                    leave?: (fraynet.replay.v1.Leave.$Properties|null);

                    /** Arrival saved */
                    saved?: (number|null);

                    /** Arrival verified */
                    verified?: (fraynet.replay.v1.Verified.$Properties|null);

                    /** Arrival counterpart */
                    counterpart?: (fraynet.replay.v1.Counterpart.$Properties|null);

                    /** Arrival task */
                    task?: (fraynet.replay.v1.Task.$Properties|null);

                    /** Arrival links */
                    links?: (fraynet.replay.v1.Links.$Properties|null);

                    /** Arrival effect */
                    effect?: (fraynet.replay.v1.Effect.$Properties|null);

                    /** Arrival letter */
                    letter?: (fraynet.replay.v1.Letter.$Properties|null);

                    /** Arrival taskDone */
                    taskDone?: (fraynet.replay.v1.TaskDone.$Properties|null);

                    /** Arrival stored */
                    stored?: (number|null);

                    /** Arrival conditions */
                    conditions?: (fraynet.replay.v1.Conditions.$Properties|null);

                    /** Arrival whereabouts */
                    whereabouts?: (fraynet.replay.v1.Whereabouts.$Properties|null);

                    /** Arrival migrate */
                    migrate?: (number|null);

                    /** Arrival account */
                    account?: (string|null);

                    /** Arrival mailTick */
                    mailTick?: (number|null);

                    /** Arrival hops */
                    hops?: (number|null);

                    /** Arrival migration */
                    migration?: (number|null);

                    /** Arrival body */
                    body?: ("join"|"attach"|"message"|"leave"|"saved"|"verified"|"counterpart"|"task"|"links"|"effect"|"letter"|"taskDone"|"stored"|"conditions"|"whereabouts"|"migrate");

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Narrowed shape of an Arrival. */
                type $Shape = {
                  entity?: number|null;
                  join?: fraynet.replay.v1.Join.$Shape|null;
                  attach?: number|null;
                  message?: Uint8Array|null;
                  leave?: fraynet.replay.v1.Leave.$Shape|null;
                  saved?: number|null;
                  verified?: fraynet.replay.v1.Verified.$Shape|null;
                  counterpart?: fraynet.replay.v1.Counterpart.$Shape|null;
                  task?: fraynet.replay.v1.Task.$Shape|null;
                  links?: fraynet.replay.v1.Links.$Shape|null;
                  effect?: fraynet.replay.v1.Effect.$Shape|null;
                  letter?: fraynet.replay.v1.Letter.$Shape|null;
                  taskDone?: fraynet.replay.v1.TaskDone.$Shape|null;
                  stored?: number|null;
                  conditions?: fraynet.replay.v1.Conditions.$Shape|null;
                  whereabouts?: fraynet.replay.v1.Whereabouts.$Shape|null;
                  migrate?: number|null;
                  account?: string|null;
                  mailTick?: number|null;
                  hops?: number|null;
                  migration?: number|null;
                  $unknowns?: Uint8Array[];
                } & (
                  ({ body?: undefined; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "join"; join: fraynet.replay.v1.Join.$Shape; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "attach"; join?: null; attach: number; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "message"; join?: null; attach?: null; message: Uint8Array; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "leave"; join?: null; attach?: null; message?: null; leave: fraynet.replay.v1.Leave.$Shape; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "saved"; join?: null; attach?: null; message?: null; leave?: null; saved: number; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "verified"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified: fraynet.replay.v1.Verified.$Shape; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "counterpart"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart: fraynet.replay.v1.Counterpart.$Shape; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "task"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task: fraynet.replay.v1.Task.$Shape; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "links"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links: fraynet.replay.v1.Links.$Shape; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "effect"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect: fraynet.replay.v1.Effect.$Shape; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "letter"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter: fraynet.replay.v1.Letter.$Shape; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "taskDone"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone: fraynet.replay.v1.TaskDone.$Shape; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "stored"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored: number; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "conditions"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions: fraynet.replay.v1.Conditions.$Shape; whereabouts?: null; migrate?: null }|{ body?: "whereabouts"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts: fraynet.replay.v1.Whereabouts.$Shape; migrate?: null }|{ body?: "migrate"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate: number })
                );
            }

            /**
             * Properties of a Whereabouts.
             * @deprecated Use fraynet.replay.v1.Whereabouts.$Properties instead.
             */
            interface IWhereabouts extends fraynet.replay.v1.Whereabouts.$Properties {
            }

            /** Represents a Whereabouts. */
            class Whereabouts {

                /**
                 * Constructs a new Whereabouts.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Whereabouts.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Whereabouts account. */
                account: string;

                /** Whereabouts region. */
                region: number;

                /** Whereabouts components. */
                components: string;

                /** Whereabouts rest. */
                rest: string;

                /**
                 * Encodes the specified Whereabouts message. Does not implicitly {@link fraynet.replay.v1.Whereabouts.verify|verify} messages.
                 * @param message Whereabouts message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Whereabouts.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Whereabouts message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Whereabouts & fraynet.replay.v1.Whereabouts.$Shape} Whereabouts
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Whereabouts & fraynet.replay.v1.Whereabouts.$Shape;
            }

            namespace Whereabouts {

                /** Properties of a Whereabouts. */
                interface $Properties {

                    /** Whereabouts account */
                    account?: (string|null);

                    /** Whereabouts region */
                    region?: (number|null);

                    /** Whereabouts components */
                    components?: (string|null);

                    /** Whereabouts rest */
                    rest?: (string|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Whereabouts. */
                type $Shape = fraynet.replay.v1.Whereabouts.$Properties;
            }

            /**
             * Properties of a Join.
             * @deprecated Use fraynet.replay.v1.Join.$Properties instead.
             */
            interface IJoin extends fraynet.replay.v1.Join.$Properties {
            }

            /** Represents a Join. */
            class Join {

                /**
                 * Constructs a new Join.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Join.$Properties);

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

                /** Join stay. */
                stay: number;

                /** Join era. */
                era: number;

                /** Join components. */
                components: string;

                /** Join ledger. */
                ledger: string;

                /** Join isNew. */
                isNew: boolean;

                /** Join isLost. */
                isLost: boolean;

                /** Join allowances. */
                allowances: string;

                /** Join rest. */
                rest: string;

                /**
                 * Encodes the specified Join message. Does not implicitly {@link fraynet.replay.v1.Join.verify|verify} messages.
                 * @param message Join message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Join.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Join message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Join & fraynet.replay.v1.Join.$Shape} Join
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Join & fraynet.replay.v1.Join.$Shape;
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

                    /** Join stay */
                    stay?: (number|null);

                    /** Join era */
                    era?: (number|null);

                    /** Join components */
                    components?: (string|null);

                    /** Join ledger */
                    ledger?: (string|null);

                    /** Join isNew */
                    isNew?: (boolean|null);

                    /** Join isLost */
                    isLost?: (boolean|null);

                    /** Join allowances */
                    allowances?: (string|null);

                    /** Join rest */
                    rest?: (string|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Join. */
                type $Shape = fraynet.replay.v1.Join.$Properties;
            }

            /**
             * Properties of a Leave.
             * @deprecated Use fraynet.replay.v1.Leave.$Properties instead.
             */
            interface ILeave extends fraynet.replay.v1.Leave.$Properties {
            }

            /** Represents a Leave. */
            class Leave {

                /**
                 * Constructs a new Leave.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Leave.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Leave reason. */
                reason: string;

                /** Leave detail. */
                detail: string;

                /** Leave banSeconds. */
                banSeconds: number;

                /**
                 * Encodes the specified Leave message. Does not implicitly {@link fraynet.replay.v1.Leave.verify|verify} messages.
                 * @param message Leave message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Leave.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Leave message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Leave & fraynet.replay.v1.Leave.$Shape} Leave
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Leave & fraynet.replay.v1.Leave.$Shape;
            }

            namespace Leave {

                /** Properties of a Leave. */
                interface $Properties {

                    /** Leave reason */
                    reason?: (string|null);

                    /** Leave detail */
                    detail?: (string|null);

                    /** Leave banSeconds */
                    banSeconds?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Leave. */
                type $Shape = fraynet.replay.v1.Leave.$Properties;
            }

            /**
             * Properties of a Verified.
             * @deprecated Use fraynet.replay.v1.Verified.$Properties instead.
             */
            interface IVerified extends fraynet.replay.v1.Verified.$Properties {
            }

            /** Represents a Verified. */
            class Verified {

                /**
                 * Constructs a new Verified.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Verified.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Verified components. */
                components: string;

                /** Verified ledger. */
                ledger: string;

                /** Verified pending. */
                pending: number[];

                /**
                 * Encodes the specified Verified message. Does not implicitly {@link fraynet.replay.v1.Verified.verify|verify} messages.
                 * @param message Verified message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Verified.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Verified message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Verified & fraynet.replay.v1.Verified.$Shape} Verified
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Verified & fraynet.replay.v1.Verified.$Shape;
            }

            namespace Verified {

                /** Properties of a Verified. */
                interface $Properties {

                    /** Verified components */
                    components?: (string|null);

                    /** Verified ledger */
                    ledger?: (string|null);

                    /** Verified pending */
                    pending?: (number[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Verified. */
                type $Shape = fraynet.replay.v1.Verified.$Properties;
            }

            /**
             * Properties of a Counterpart.
             * @deprecated Use fraynet.replay.v1.Counterpart.$Properties instead.
             */
            interface ICounterpart extends fraynet.replay.v1.Counterpart.$Properties {
            }

            /** Represents a Counterpart. */
            class Counterpart {

                /**
                 * Constructs a new Counterpart.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Counterpart.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Counterpart account. */
                account: string;

                /** Counterpart stay. */
                stay: number;

                /** Counterpart isOnline. */
                isOnline: boolean;

                /** Counterpart ledger. */
                ledger: string;

                /**
                 * Encodes the specified Counterpart message. Does not implicitly {@link fraynet.replay.v1.Counterpart.verify|verify} messages.
                 * @param message Counterpart message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Counterpart.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Counterpart message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Counterpart & fraynet.replay.v1.Counterpart.$Shape} Counterpart
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Counterpart & fraynet.replay.v1.Counterpart.$Shape;
            }

            namespace Counterpart {

                /** Properties of a Counterpart. */
                interface $Properties {

                    /** Counterpart account */
                    account?: (string|null);

                    /** Counterpart stay */
                    stay?: (number|null);

                    /** Counterpart isOnline */
                    isOnline?: (boolean|null);

                    /** Counterpart ledger */
                    ledger?: (string|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Counterpart. */
                type $Shape = fraynet.replay.v1.Counterpart.$Properties;
            }

            /**
             * Properties of a Task.
             * @deprecated Use fraynet.replay.v1.Task.$Properties instead.
             */
            interface ITask extends fraynet.replay.v1.Task.$Properties {
            }

            /** Represents a Task. */
            class Task {

                /**
                 * Constructs a new Task.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Task.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Task id. */
                id: number;

                /** Task ok. */
                ok: boolean;

                /** Task lanes. */
                lanes: Uint8Array;

                /** Task error. */
                error: string;

                /** Task unfit. */
                unfit: string;

                /**
                 * Encodes the specified Task message. Does not implicitly {@link fraynet.replay.v1.Task.verify|verify} messages.
                 * @param message Task message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Task.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Task message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Task & fraynet.replay.v1.Task.$Shape} Task
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Task & fraynet.replay.v1.Task.$Shape;
            }

            namespace Task {

                /** Properties of a Task. */
                interface $Properties {

                    /** Task id */
                    id?: (number|null);

                    /** Task ok */
                    ok?: (boolean|null);

                    /** Task lanes */
                    lanes?: (Uint8Array|null);

                    /** Task error */
                    error?: (string|null);

                    /** Task unfit */
                    unfit?: (string|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Task. */
                type $Shape = fraynet.replay.v1.Task.$Properties;
            }

            /**
             * Properties of a Links.
             * @deprecated Use fraynet.replay.v1.Links.$Properties instead.
             */
            interface ILinks extends fraynet.replay.v1.Links.$Properties {
            }

            /** Represents a Links. */
            class Links {

                /**
                 * Constructs a new Links.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Links.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Links entities. */
                entities: number[];

                /** Links rttsMs. */
                rttsMs: number[];

                /** Links jittersMs. */
                jittersMs: number[];

                /**
                 * Encodes the specified Links message. Does not implicitly {@link fraynet.replay.v1.Links.verify|verify} messages.
                 * @param message Links message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Links.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Links message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Links & fraynet.replay.v1.Links.$Shape} Links
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Links & fraynet.replay.v1.Links.$Shape;
            }

            namespace Links {

                /** Properties of a Links. */
                interface $Properties {

                    /** Links entities */
                    entities?: (number[]|null);

                    /** Links rttsMs */
                    rttsMs?: (number[]|null);

                    /** Links jittersMs */
                    jittersMs?: (number[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Links. */
                type $Shape = fraynet.replay.v1.Links.$Properties;
            }

            /**
             * Properties of an Effect.
             * @deprecated Use fraynet.replay.v1.Effect.$Properties instead.
             */
            interface IEffect extends fraynet.replay.v1.Effect.$Properties {
            }

            /** Represents an Effect. */
            class Effect {

                /**
                 * Constructs a new Effect.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Effect.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Effect name. */
                name: string;

                /** Effect shape. */
                shape: string;

                /** Effect lanes. */
                lanes: Uint8Array;

                /**
                 * Encodes the specified Effect message. Does not implicitly {@link fraynet.replay.v1.Effect.verify|verify} messages.
                 * @param message Effect message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Effect.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an Effect message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Effect & fraynet.replay.v1.Effect.$Shape} Effect
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Effect & fraynet.replay.v1.Effect.$Shape;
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
                type $Shape = fraynet.replay.v1.Effect.$Properties;
            }

            /**
             * Properties of a Letter.
             * @deprecated Use fraynet.replay.v1.Letter.$Properties instead.
             */
            interface ILetter extends fraynet.replay.v1.Letter.$Properties {
            }

            /** Represents a Letter. */
            class Letter {

                /**
                 * Constructs a new Letter.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.Letter.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Letter event. */
                event: number;

                /** Letter tick. */
                tick: number;

                /** Letter lanes. */
                lanes: Uint8Array;

                /** Letter source. */
                source: number;

                /** Letter visibleTo. */
                visibleTo: number;

                /** Letter origin. */
                origin: number;

                /** Letter serial. */
                serial: number;

                /**
                 * Encodes the specified Letter message. Does not implicitly {@link fraynet.replay.v1.Letter.verify|verify} messages.
                 * @param message Letter message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.Letter.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Letter message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Letter & fraynet.replay.v1.Letter.$Shape} Letter
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.Letter & fraynet.replay.v1.Letter.$Shape;
            }

            namespace Letter {

                /** Properties of a Letter. */
                interface $Properties {

                    /** Letter event */
                    event?: (number|null);

                    /** Letter tick */
                    tick?: (number|null);

                    /** Letter lanes */
                    lanes?: (Uint8Array|null);

                    /** Letter source */
                    source?: (number|null);

                    /** Letter visibleTo */
                    visibleTo?: (number|null);

                    /** Letter origin */
                    origin?: (number|null);

                    /** Letter serial */
                    serial?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Letter. */
                type $Shape = fraynet.replay.v1.Letter.$Properties;
            }

            /**
             * Properties of a TaskDone.
             * @deprecated Use fraynet.replay.v1.TaskDone.$Properties instead.
             */
            interface ITaskDone extends fraynet.replay.v1.TaskDone.$Properties {
            }

            /** Represents a TaskDone. */
            class TaskDone {

                /**
                 * Constructs a new TaskDone.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.replay.v1.TaskDone.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** TaskDone name. */
                name: string;

                /** TaskDone data. */
                data: string;

                /** TaskDone outcome. */
                outcome: string;

                /**
                 * Encodes the specified TaskDone message. Does not implicitly {@link fraynet.replay.v1.TaskDone.verify|verify} messages.
                 * @param message TaskDone message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.replay.v1.TaskDone.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a TaskDone message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.TaskDone & fraynet.replay.v1.TaskDone.$Shape} TaskDone
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.replay.v1.TaskDone & fraynet.replay.v1.TaskDone.$Shape;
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
                type $Shape = fraynet.replay.v1.TaskDone.$Properties;
            }
        }
    }
}
