import * as $protobuf from "protobufjs/minimal.js";
import Long = require("long");

/** Namespace fraynet. */
export namespace fraynet {

    /** Namespace store. */
    namespace store {

        /** Namespace v1. */
        namespace v1 {

            /**
             * Properties of a Manifest.
             * @deprecated Use fraynet.store.v1.Manifest.$Properties instead.
             */
            interface IManifest extends fraynet.store.v1.Manifest.$Properties {
            }

            /** Represents a Manifest. */
            class Manifest {

                /**
                 * Constructs a new Manifest.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.Manifest.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Manifest version. */
                version: number;

                /** Manifest epoch. */
                epoch: number;

                /** Manifest owner. */
                owner: string;

                /** Manifest isReleased. */
                isReleased: boolean;

                /** Manifest checkpoint. */
                checkpoint: Uint8Array;

                /** Manifest chunkCount. */
                chunkCount: number;

                /** Manifest chunkEpoch. */
                chunkEpoch: number;

                /** Manifest chunkSlot. */
                chunkSlot: number;

                /** Manifest clusterHash. */
                clusterHash: string;

                /** Manifest sequence. */
                sequence: number;

                /** Manifest history. */
                history: number;

                /**
                 * Encodes the specified Manifest message. Does not implicitly {@link fraynet.store.v1.Manifest.verify|verify} messages.
                 * @param message Manifest message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.Manifest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Manifest message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Manifest & fraynet.store.v1.Manifest.$Shape} Manifest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.Manifest & fraynet.store.v1.Manifest.$Shape;
            }

            namespace Manifest {

                /** Properties of a Manifest. */
                interface $Properties {

                    /** Manifest version */
                    version?: (number|null);

                    /** Manifest epoch */
                    epoch?: (number|null);

                    /** Manifest owner */
                    owner?: (string|null);

                    /** Manifest isReleased */
                    isReleased?: (boolean|null);

                    /** Manifest checkpoint */
                    checkpoint?: (Uint8Array|null);

                    /** Manifest chunkCount */
                    chunkCount?: (number|null);

                    /** Manifest chunkEpoch */
                    chunkEpoch?: (number|null);

                    /** Manifest chunkSlot */
                    chunkSlot?: (number|null);

                    /** Manifest clusterHash */
                    clusterHash?: (string|null);

                    /** Manifest sequence */
                    sequence?: (number|null);

                    /** Manifest history */
                    history?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Manifest. */
                type $Shape = fraynet.store.v1.Manifest.$Properties;
            }

            /**
             * Properties of a Commit.
             * @deprecated Use fraynet.store.v1.Commit.$Properties instead.
             */
            interface ICommit extends fraynet.store.v1.Commit.$Properties {
            }

            /** Represents a Commit. */
            class Commit {

                /**
                 * Constructs a new Commit.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.Commit.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Commit history. */
                history: number;

                /** Commit sequence. */
                sequence: number;

                /** Commit epoch. */
                epoch: number;

                /** Commit changes. */
                changes: Uint8Array;

                /** Commit crc. */
                crc: number;

                /** Commit isEmptied. */
                isEmptied: boolean;

                /**
                 * Encodes the specified Commit message. Does not implicitly {@link fraynet.store.v1.Commit.verify|verify} messages.
                 * @param message Commit message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.Commit.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Commit message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Commit & fraynet.store.v1.Commit.$Shape} Commit
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.Commit & fraynet.store.v1.Commit.$Shape;
            }

            namespace Commit {

                /** Properties of a Commit. */
                interface $Properties {

                    /** Commit history */
                    history?: (number|null);

                    /** Commit sequence */
                    sequence?: (number|null);

                    /** Commit epoch */
                    epoch?: (number|null);

                    /** Commit changes */
                    changes?: (Uint8Array|null);

                    /** Commit crc */
                    crc?: (number|null);

                    /** Commit isEmptied */
                    isEmptied?: (boolean|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Commit. */
                type $Shape = fraynet.store.v1.Commit.$Properties;
            }

            /**
             * Properties of a Changes.
             * @deprecated Use fraynet.store.v1.Changes.$Properties instead.
             */
            interface IChanges extends fraynet.store.v1.Changes.$Properties {
            }

            /** Represents a Changes. */
            class Changes {

                /**
                 * Constructs a new Changes.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.Changes.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Changes written. */
                written?: (fraynet.store.v1.Checkpoint.$Properties|null);

                /** Changes columns. */
                columns: fraynet.store.v1.Column.$Properties[];

                /** Changes removedEntities. */
                removedEntities: number[];

                /** Changes removedTimers. */
                removedTimers: number[];

                /** Changes removedTasks. */
                removedTasks: number[];

                /** Changes removedLeavers. */
                removedLeavers: number[];

                /** Changes removedOutbox. */
                removedOutbox: number[];

                /** Changes removedKept. */
                removedKept: number[];

                /**
                 * Encodes the specified Changes message. Does not implicitly {@link fraynet.store.v1.Changes.verify|verify} messages.
                 * @param message Changes message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.Changes.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Changes message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Changes & fraynet.store.v1.Changes.$Shape} Changes
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.Changes & fraynet.store.v1.Changes.$Shape;
            }

            namespace Changes {

                /** Properties of a Changes. */
                interface $Properties {

                    /** Changes written */
                    written?: (fraynet.store.v1.Checkpoint.$Properties|null);

                    /** Changes columns */
                    columns?: (fraynet.store.v1.Column.$Properties[]|null);

                    /** Changes removedEntities */
                    removedEntities?: (number[]|null);

                    /** Changes removedTimers */
                    removedTimers?: (number[]|null);

                    /** Changes removedTasks */
                    removedTasks?: (number[]|null);

                    /** Changes removedLeavers */
                    removedLeavers?: (number[]|null);

                    /** Changes removedOutbox */
                    removedOutbox?: (number[]|null);

                    /** Changes removedKept */
                    removedKept?: (number[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Changes. */
                type $Shape = fraynet.store.v1.Changes.$Properties;
            }

            /**
             * Properties of a Column.
             * @deprecated Use fraynet.store.v1.Column.$Properties instead.
             */
            interface IColumn extends fraynet.store.v1.Column.$Properties {
            }

            /** Represents a Column. */
            class Column {

                /**
                 * Constructs a new Column.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.Column.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Column kind. */
                kind: string;

                /** Column component. */
                component?: (fraynet.store.v1.Value.$Properties|null);

                /** Column entityF64s. */
                entityF64s: Uint8Array;

                /**
                 * Encodes the specified Column message. Does not implicitly {@link fraynet.store.v1.Column.verify|verify} messages.
                 * @param message Column message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.Column.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Column message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Column & fraynet.store.v1.Column.$Shape} Column
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.Column & fraynet.store.v1.Column.$Shape;
            }

            namespace Column {

                /** Properties of a Column. */
                interface $Properties {

                    /** Column kind */
                    kind?: (string|null);

                    /** Column component */
                    component?: (fraynet.store.v1.Value.$Properties|null);

                    /** Column entityF64s */
                    entityF64s?: (Uint8Array|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Column. */
                type $Shape = fraynet.store.v1.Column.$Properties;
            }

            /**
             * Properties of a Past.
             * @deprecated Use fraynet.store.v1.Past.$Properties instead.
             */
            interface IPast extends fraynet.store.v1.Past.$Properties {
            }

            /** Represents a Past. */
            class Past {

                /**
                 * Constructs a new Past.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.Past.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Past lives. */
                lives: number;

                /** Past epoch. */
                epoch: number;

                /**
                 * Encodes the specified Past message. Does not implicitly {@link fraynet.store.v1.Past.verify|verify} messages.
                 * @param message Past message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.Past.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Past message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Past & fraynet.store.v1.Past.$Shape} Past
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.Past & fraynet.store.v1.Past.$Shape;
            }

            namespace Past {

                /** Properties of a Past. */
                interface $Properties {

                    /** Past lives */
                    lives?: (number|null);

                    /** Past epoch */
                    epoch?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Past. */
                type $Shape = fraynet.store.v1.Past.$Properties;
            }

            /**
             * Properties of a Checkpoint.
             * @deprecated Use fraynet.store.v1.Checkpoint.$Properties instead.
             */
            interface ICheckpoint extends fraynet.store.v1.Checkpoint.$Properties {
            }

            /** Represents a Checkpoint. */
            class Checkpoint {

                /**
                 * Constructs a new Checkpoint.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.Checkpoint.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Checkpoint version. */
                version: number;

                /** Checkpoint region. */
                region: number;

                /** Checkpoint regionCount. */
                regionCount: number;

                /** Checkpoint epoch. */
                epoch: number;

                /** Checkpoint contents. */
                contents?: (fraynet.store.v1.Contents.$Properties|null);

                /** Checkpoint hasStarted. */
                hasStarted: boolean;

                /** Checkpoint nextSerial. */
                nextSerial: number;

                /** Checkpoint nextOrder. */
                nextOrder: number;

                /** Checkpoint fanOutClearTick. */
                fanOutClearTick: number;

                /** Checkpoint randomLanes. */
                randomLanes: Uint8Array;

                /** Checkpoint tasks. */
                tasks: fraynet.store.v1.Task.$Properties[];

                /** Checkpoint departures. */
                departures: fraynet.store.v1.Departure.$Properties[];

                /** Checkpoint arrivalF64s. */
                arrivalF64s: Uint8Array;

                /** Checkpoint leavers. */
                leavers: fraynet.store.v1.Leaver.$Properties[];

                /** Checkpoint incarnation. */
                incarnation: number;

                /** Checkpoint channels. */
                channels: fraynet.store.v1.Channel.$Properties[];

                /** Checkpoint epochs. */
                epochs: number[];

                /** Checkpoint broadcasts. */
                broadcasts: Uint8Array;

                /** Checkpoint nextTicket. */
                nextTicket: number;

                /** Checkpoint history. */
                history: Uint8Array;

                /** Checkpoint outbox. */
                outbox: fraynet.store.v1.Outgoing.$Properties[];

                /** Checkpoint lastMessageSerial. */
                lastMessageSerial: number;

                /** Checkpoint receipts. */
                receipts: fraynet.store.v1.Receipt.$Properties[];

                /** Checkpoint kept. */
                kept: fraynet.store.v1.KeptMessage.$Properties[];

                /** Checkpoint worldMigration. */
                worldMigration: number;

                /** Checkpoint idClockMs. */
                idClockMs: number;

                /**
                 * Encodes the specified Checkpoint message. Does not implicitly {@link fraynet.store.v1.Checkpoint.verify|verify} messages.
                 * @param message Checkpoint message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.Checkpoint.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Checkpoint message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Checkpoint & fraynet.store.v1.Checkpoint.$Shape} Checkpoint
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.Checkpoint & fraynet.store.v1.Checkpoint.$Shape;
            }

            namespace Checkpoint {

                /** Properties of a Checkpoint. */
                interface $Properties {

                    /** Checkpoint version */
                    version?: (number|null);

                    /** Checkpoint region */
                    region?: (number|null);

                    /** Checkpoint regionCount */
                    regionCount?: (number|null);

                    /** Checkpoint epoch */
                    epoch?: (number|null);

                    /** Checkpoint contents */
                    contents?: (fraynet.store.v1.Contents.$Properties|null);

                    /** Checkpoint hasStarted */
                    hasStarted?: (boolean|null);

                    /** Checkpoint nextSerial */
                    nextSerial?: (number|null);

                    /** Checkpoint nextOrder */
                    nextOrder?: (number|null);

                    /** Checkpoint fanOutClearTick */
                    fanOutClearTick?: (number|null);

                    /** Checkpoint randomLanes */
                    randomLanes?: (Uint8Array|null);

                    /** Checkpoint tasks */
                    tasks?: (fraynet.store.v1.Task.$Properties[]|null);

                    /** Checkpoint departures */
                    departures?: (fraynet.store.v1.Departure.$Properties[]|null);

                    /** Checkpoint arrivalF64s */
                    arrivalF64s?: (Uint8Array|null);

                    /** Checkpoint leavers */
                    leavers?: (fraynet.store.v1.Leaver.$Properties[]|null);

                    /** Checkpoint incarnation */
                    incarnation?: (number|null);

                    /** Checkpoint channels */
                    channels?: (fraynet.store.v1.Channel.$Properties[]|null);

                    /** Checkpoint epochs */
                    epochs?: (number[]|null);

                    /** Checkpoint broadcasts */
                    broadcasts?: (Uint8Array|null);

                    /** Checkpoint nextTicket */
                    nextTicket?: (number|null);

                    /** Checkpoint history */
                    history?: (Uint8Array|null);

                    /** Checkpoint outbox */
                    outbox?: (fraynet.store.v1.Outgoing.$Properties[]|null);

                    /** Checkpoint lastMessageSerial */
                    lastMessageSerial?: (number|null);

                    /** Checkpoint receipts */
                    receipts?: (fraynet.store.v1.Receipt.$Properties[]|null);

                    /** Checkpoint kept */
                    kept?: (fraynet.store.v1.KeptMessage.$Properties[]|null);

                    /** Checkpoint worldMigration */
                    worldMigration?: (number|null);

                    /** Checkpoint idClockMs */
                    idClockMs?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Checkpoint. */
                type $Shape = fraynet.store.v1.Checkpoint.$Properties;
            }

            /**
             * Properties of an Outgoing.
             * @deprecated Use fraynet.store.v1.Outgoing.$Properties instead.
             */
            interface IOutgoing extends fraynet.store.v1.Outgoing.$Properties {
            }

            /** Represents an Outgoing. */
            class Outgoing {

                /**
                 * Constructs a new Outgoing.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.Outgoing.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Outgoing serial. */
                serial: number;

                /** Outgoing region. */
                region: number;

                /** Outgoing message. */
                message: Uint8Array;

                /** Outgoing accounts. */
                accounts: string[];

                /**
                 * Encodes the specified Outgoing message. Does not implicitly {@link fraynet.store.v1.Outgoing.verify|verify} messages.
                 * @param message Outgoing message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.Outgoing.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an Outgoing message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Outgoing & fraynet.store.v1.Outgoing.$Shape} Outgoing
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.Outgoing & fraynet.store.v1.Outgoing.$Shape;
            }

            namespace Outgoing {

                /** Properties of an Outgoing. */
                interface $Properties {

                    /** Outgoing serial */
                    serial?: (number|null);

                    /** Outgoing region */
                    region?: (number|null);

                    /** Outgoing message */
                    message?: (Uint8Array|null);

                    /** Outgoing accounts */
                    accounts?: (string[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of an Outgoing. */
                type $Shape = fraynet.store.v1.Outgoing.$Properties;
            }

            /**
             * Properties of a Receipt.
             * @deprecated Use fraynet.store.v1.Receipt.$Properties instead.
             */
            interface IReceipt extends fraynet.store.v1.Receipt.$Properties {
            }

            /** Represents a Receipt. */
            class Receipt {

                /**
                 * Constructs a new Receipt.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.Receipt.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Receipt region. */
                region: number;

                /** Receipt serial. */
                serial: number;

                /**
                 * Encodes the specified Receipt message. Does not implicitly {@link fraynet.store.v1.Receipt.verify|verify} messages.
                 * @param message Receipt message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.Receipt.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Receipt message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Receipt & fraynet.store.v1.Receipt.$Shape} Receipt
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.Receipt & fraynet.store.v1.Receipt.$Shape;
            }

            namespace Receipt {

                /** Properties of a Receipt. */
                interface $Properties {

                    /** Receipt region */
                    region?: (number|null);

                    /** Receipt serial */
                    serial?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Receipt. */
                type $Shape = fraynet.store.v1.Receipt.$Properties;
            }

            /**
             * Properties of a KeptMessage.
             * @deprecated Use fraynet.store.v1.KeptMessage.$Properties instead.
             */
            interface IKeptMessage extends fraynet.store.v1.KeptMessage.$Properties {
            }

            /** Represents a KeptMessage. */
            class KeptMessage {

                /**
                 * Constructs a new KeptMessage.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.KeptMessage.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** KeptMessage id. */
                id: number;

                /** KeptMessage message. */
                message: Uint8Array;

                /** KeptMessage dueTick. */
                dueTick: number;

                /** KeptMessage failures. */
                failures: number;

                /**
                 * Encodes the specified KeptMessage message. Does not implicitly {@link fraynet.store.v1.KeptMessage.verify|verify} messages.
                 * @param message KeptMessage message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.KeptMessage.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a KeptMessage message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.KeptMessage & fraynet.store.v1.KeptMessage.$Shape} KeptMessage
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.KeptMessage & fraynet.store.v1.KeptMessage.$Shape;
            }

            namespace KeptMessage {

                /** Properties of a KeptMessage. */
                interface $Properties {

                    /** KeptMessage id */
                    id?: (number|null);

                    /** KeptMessage message */
                    message?: (Uint8Array|null);

                    /** KeptMessage dueTick */
                    dueTick?: (number|null);

                    /** KeptMessage failures */
                    failures?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a KeptMessage. */
                type $Shape = fraynet.store.v1.KeptMessage.$Properties;
            }

            /**
             * Properties of an Upgrade.
             * @deprecated Use fraynet.store.v1.Upgrade.$Properties instead.
             */
            interface IUpgrade extends fraynet.store.v1.Upgrade.$Properties {
            }

            /** Represents an Upgrade. */
            class Upgrade {

                /**
                 * Constructs a new Upgrade.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.Upgrade.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Upgrade handoffF64s. */
                handoffF64s: Uint8Array;

                /** Upgrade channelF64s. */
                channelF64s: Uint8Array;

                /**
                 * Encodes the specified Upgrade message. Does not implicitly {@link fraynet.store.v1.Upgrade.verify|verify} messages.
                 * @param message Upgrade message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.Upgrade.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an Upgrade message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Upgrade & fraynet.store.v1.Upgrade.$Shape} Upgrade
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.Upgrade & fraynet.store.v1.Upgrade.$Shape;
            }

            namespace Upgrade {

                /** Properties of an Upgrade. */
                interface $Properties {

                    /** Upgrade handoffF64s */
                    handoffF64s?: (Uint8Array|null);

                    /** Upgrade channelF64s */
                    channelF64s?: (Uint8Array|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of an Upgrade. */
                type $Shape = fraynet.store.v1.Upgrade.$Properties;
            }

            /**
             * Properties of a Contents.
             * @deprecated Use fraynet.store.v1.Contents.$Properties instead.
             */
            interface IContents extends fraynet.store.v1.Contents.$Properties {
            }

            /** Represents a Contents. */
            class Contents {

                /**
                 * Constructs a new Contents.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.Contents.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Contents tick. */
                tick: number;

                /** Contents schemaHash. */
                schemaHash: string;

                /** Contents kinds. */
                kinds: fraynet.store.v1.Rows.$Properties[];

                /** Contents timerSorts. */
                timerSorts: fraynet.store.v1.Value.$Properties[];

                /** Contents timerF64s. */
                timerF64s: Uint8Array;

                /** Contents timerLanes. */
                timerLanes: Uint8Array;

                /** Contents sessions. */
                sessions: fraynet.store.v1.Session.$Properties[];

                /** Contents tickHz. */
                tickHz: number;

                /** Contents storageHash. */
                storageHash: string;

                /** Contents migration. */
                migration: number;

                /** Contents carried. */
                carried: fraynet.store.v1.Carried.$Properties[];

                /** Contents dormant. */
                dormant: fraynet.store.v1.Carried.$Properties[];

                /**
                 * Encodes the specified Contents message. Does not implicitly {@link fraynet.store.v1.Contents.verify|verify} messages.
                 * @param message Contents message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.Contents.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Contents message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Contents & fraynet.store.v1.Contents.$Shape} Contents
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.Contents & fraynet.store.v1.Contents.$Shape;
            }

            namespace Contents {

                /** Properties of a Contents. */
                interface $Properties {

                    /** Contents tick */
                    tick?: (number|null);

                    /** Contents schemaHash */
                    schemaHash?: (string|null);

                    /** Contents kinds */
                    kinds?: (fraynet.store.v1.Rows.$Properties[]|null);

                    /** Contents timerSorts */
                    timerSorts?: (fraynet.store.v1.Value.$Properties[]|null);

                    /** Contents timerF64s */
                    timerF64s?: (Uint8Array|null);

                    /** Contents timerLanes */
                    timerLanes?: (Uint8Array|null);

                    /** Contents sessions */
                    sessions?: (fraynet.store.v1.Session.$Properties[]|null);

                    /** Contents tickHz */
                    tickHz?: (number|null);

                    /** Contents storageHash */
                    storageHash?: (string|null);

                    /** Contents migration */
                    migration?: (number|null);

                    /** Contents carried */
                    carried?: (fraynet.store.v1.Carried.$Properties[]|null);

                    /** Contents dormant */
                    dormant?: (fraynet.store.v1.Carried.$Properties[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Contents. */
                type $Shape = fraynet.store.v1.Contents.$Properties;
            }

            /**
             * Properties of a Carried.
             * @deprecated Use fraynet.store.v1.Carried.$Properties instead.
             */
            interface ICarried extends fraynet.store.v1.Carried.$Properties {
            }

            /** Represents a Carried. */
            class Carried {

                /**
                 * Constructs a new Carried.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.Carried.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Carried entity. */
                entity: number;

                /** Carried json. */
                json: string;

                /** Carried isUnfit. */
                isUnfit: boolean;

                /**
                 * Encodes the specified Carried message. Does not implicitly {@link fraynet.store.v1.Carried.verify|verify} messages.
                 * @param message Carried message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.Carried.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Carried message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Carried & fraynet.store.v1.Carried.$Shape} Carried
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.Carried & fraynet.store.v1.Carried.$Shape;
            }

            namespace Carried {

                /** Properties of a Carried. */
                interface $Properties {

                    /** Carried entity */
                    entity?: (number|null);

                    /** Carried json */
                    json?: (string|null);

                    /** Carried isUnfit */
                    isUnfit?: (boolean|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Carried. */
                type $Shape = fraynet.store.v1.Carried.$Properties;
            }

            /**
             * Properties of a Value.
             * @deprecated Use fraynet.store.v1.Value.$Properties instead.
             */
            interface IValue extends fraynet.store.v1.Value.$Properties {
            }

            /** Represents a Value. */
            class Value {

                /**
                 * Constructs a new Value.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.Value.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Value name. */
                name: string;

                /** Value shape. */
                shape: string;

                /** Value lanes. */
                lanes: Uint8Array;

                /**
                 * Encodes the specified Value message. Does not implicitly {@link fraynet.store.v1.Value.verify|verify} messages.
                 * @param message Value message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.Value.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Value message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Value & fraynet.store.v1.Value.$Shape} Value
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.Value & fraynet.store.v1.Value.$Shape;
            }

            namespace Value {

                /** Properties of a Value. */
                interface $Properties {

                    /** Value name */
                    name?: (string|null);

                    /** Value shape */
                    shape?: (string|null);

                    /** Value lanes */
                    lanes?: (Uint8Array|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Value. */
                type $Shape = fraynet.store.v1.Value.$Properties;
            }

            /**
             * Properties of a Rows.
             * @deprecated Use fraynet.store.v1.Rows.$Properties instead.
             */
            interface IRows extends fraynet.store.v1.Rows.$Properties {
            }

            /** Represents a Rows. */
            class Rows {

                /**
                 * Constructs a new Rows.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.Rows.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Rows value. */
                value?: (fraynet.store.v1.Value.$Properties|null);

                /** Rows f64s. */
                f64s: Uint8Array;

                /**
                 * Encodes the specified Rows message. Does not implicitly {@link fraynet.store.v1.Rows.verify|verify} messages.
                 * @param message Rows message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.Rows.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Rows message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Rows & fraynet.store.v1.Rows.$Shape} Rows
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.Rows & fraynet.store.v1.Rows.$Shape;
            }

            namespace Rows {

                /** Properties of a Rows. */
                interface $Properties {

                    /** Rows value */
                    value?: (fraynet.store.v1.Value.$Properties|null);

                    /** Rows f64s */
                    f64s?: (Uint8Array|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Rows. */
                type $Shape = fraynet.store.v1.Rows.$Properties;
            }

            /**
             * Properties of a Session.
             * @deprecated Use fraynet.store.v1.Session.$Properties instead.
             */
            interface ISession extends fraynet.store.v1.Session.$Properties {
            }

            /** Represents a Session. */
            class Session {

                /**
                 * Constructs a new Session.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.Session.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Session entity. */
                entity: number;

                /** Session account. */
                account: string;

                /** Session session. */
                session: string;

                /** Session generation. */
                generation: number;

                /** Session data. */
                data: Uint8Array;

                /** Session isNew. */
                isNew: boolean;

                /** Session file. */
                file?: (fraynet.store.v1.File.$Properties|null);

                /** Session ledger. */
                ledger: string;

                /** Session live. */
                live: Uint8Array;

                /** Session isUnsaved. */
                isUnsaved: boolean;

                /** Session allowances. */
                allowances: string;

                /** Session held. */
                held: fraynet.store.v1.HeldMessage.$Properties[];

                /**
                 * Encodes the specified Session message. Does not implicitly {@link fraynet.store.v1.Session.verify|verify} messages.
                 * @param message Session message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.Session.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Session message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Session & fraynet.store.v1.Session.$Shape} Session
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.Session & fraynet.store.v1.Session.$Shape;
            }

            namespace Session {

                /** Properties of a Session. */
                interface $Properties {

                    /** Session entity */
                    entity?: (number|null);

                    /** Session account */
                    account?: (string|null);

                    /** Session session */
                    session?: (string|null);

                    /** Session generation */
                    generation?: (number|null);

                    /** Session data */
                    data?: (Uint8Array|null);

                    /** Session isNew */
                    isNew?: (boolean|null);

                    /** Session file */
                    file?: (fraynet.store.v1.File.$Properties|null);

                    /** Session ledger */
                    ledger?: (string|null);

                    /** Session live */
                    live?: (Uint8Array|null);

                    /** Session isUnsaved */
                    isUnsaved?: (boolean|null);

                    /** Session allowances */
                    allowances?: (string|null);

                    /** Session held */
                    held?: (fraynet.store.v1.HeldMessage.$Properties[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Session. */
                type $Shape = fraynet.store.v1.Session.$Properties;
            }

            /**
             * Properties of a HeldMessage.
             * @deprecated Use fraynet.store.v1.HeldMessage.$Properties instead.
             */
            interface IHeldMessage extends fraynet.store.v1.HeldMessage.$Properties {
            }

            /** Represents a HeldMessage. */
            class HeldMessage {

                /**
                 * Constructs a new HeldMessage.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.HeldMessage.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** HeldMessage bytes. */
                bytes: Uint8Array;

                /** HeldMessage unordered. */
                unordered: boolean;

                /** HeldMessage tick. */
                tick: number;

                /** HeldMessage command. */
                command: number;

                /**
                 * Encodes the specified HeldMessage message. Does not implicitly {@link fraynet.store.v1.HeldMessage.verify|verify} messages.
                 * @param message HeldMessage message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.HeldMessage.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a HeldMessage message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.HeldMessage & fraynet.store.v1.HeldMessage.$Shape} HeldMessage
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.HeldMessage & fraynet.store.v1.HeldMessage.$Shape;
            }

            namespace HeldMessage {

                /** Properties of a HeldMessage. */
                interface $Properties {

                    /** HeldMessage bytes */
                    bytes?: (Uint8Array|null);

                    /** HeldMessage unordered */
                    unordered?: (boolean|null);

                    /** HeldMessage tick */
                    tick?: (number|null);

                    /** HeldMessage command */
                    command?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a HeldMessage. */
                type $Shape = fraynet.store.v1.HeldMessage.$Properties;
            }

            /**
             * Properties of a File.
             * @deprecated Use fraynet.store.v1.File.$Properties instead.
             */
            interface IFile extends fraynet.store.v1.File.$Properties {
            }

            /** Represents a File. */
            class File {

                /**
                 * Constructs a new File.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.File.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** File stay. */
                stay: number;

                /** File serial. */
                serial: number;

                /** File era. */
                era: number;

                /** File revision. */
                revision: number;

                /** File isVerified. */
                isVerified: boolean;

                /**
                 * Encodes the specified File message. Does not implicitly {@link fraynet.store.v1.File.verify|verify} messages.
                 * @param message File message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.File.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a File message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.File & fraynet.store.v1.File.$Shape} File
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.File & fraynet.store.v1.File.$Shape;
            }

            namespace File {

                /** Properties of a File. */
                interface $Properties {

                    /** File stay */
                    stay?: (number|null);

                    /** File serial */
                    serial?: (number|null);

                    /** File era */
                    era?: (number|null);

                    /** File revision */
                    revision?: (number|null);

                    /** File isVerified */
                    isVerified?: (boolean|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a File. */
                type $Shape = fraynet.store.v1.File.$Properties;
            }

            /**
             * Properties of a Leaver.
             * @deprecated Use fraynet.store.v1.Leaver.$Properties instead.
             */
            interface ILeaver extends fraynet.store.v1.Leaver.$Properties {
            }

            /** Represents a Leaver. */
            class Leaver {

                /**
                 * Constructs a new Leaver.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.Leaver.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Leaver record. */
                record: string;

                /** Leaver file. */
                file?: (fraynet.store.v1.File.$Properties|null);

                /** Leaver id. */
                id: number;

                /**
                 * Encodes the specified Leaver message. Does not implicitly {@link fraynet.store.v1.Leaver.verify|verify} messages.
                 * @param message Leaver message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.Leaver.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Leaver message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Leaver & fraynet.store.v1.Leaver.$Shape} Leaver
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.Leaver & fraynet.store.v1.Leaver.$Shape;
            }

            namespace Leaver {

                /** Properties of a Leaver. */
                interface $Properties {

                    /** Leaver record */
                    record?: (string|null);

                    /** Leaver file */
                    file?: (fraynet.store.v1.File.$Properties|null);

                    /** Leaver id */
                    id?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Leaver. */
                type $Shape = fraynet.store.v1.Leaver.$Properties;
            }

            /**
             * Properties of a Task.
             * @deprecated Use fraynet.store.v1.Task.$Properties instead.
             */
            interface ITask extends fraynet.store.v1.Task.$Properties {
            }

            /** Represents a Task. */
            class Task {

                /**
                 * Constructs a new Task.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.Task.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Task id. */
                id: number;

                /** Task entity. */
                entity: number;

                /** Task deadlineTick. */
                deadlineTick: number;

                /** Task value. */
                value?: (fraynet.store.v1.Value.$Properties|null);

                /** Task account. */
                account: string;

                /** Task isWaiting. */
                isWaiting: boolean;

                /**
                 * Encodes the specified Task message. Does not implicitly {@link fraynet.store.v1.Task.verify|verify} messages.
                 * @param message Task message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.Task.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Task message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Task & fraynet.store.v1.Task.$Shape} Task
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.Task & fraynet.store.v1.Task.$Shape;
            }

            namespace Task {

                /** Properties of a Task. */
                interface $Properties {

                    /** Task id */
                    id?: (number|null);

                    /** Task entity */
                    entity?: (number|null);

                    /** Task deadlineTick */
                    deadlineTick?: (number|null);

                    /** Task value */
                    value?: (fraynet.store.v1.Value.$Properties|null);

                    /** Task account */
                    account?: (string|null);

                    /** Task isWaiting */
                    isWaiting?: (boolean|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Task. */
                type $Shape = fraynet.store.v1.Task.$Properties;
            }

            /**
             * Properties of a Departure.
             * @deprecated Use fraynet.store.v1.Departure.$Properties instead.
             */
            interface IDeparture extends fraynet.store.v1.Departure.$Properties {
            }

            /** Represents a Departure. */
            class Departure {

                /**
                 * Constructs a new Departure.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.Departure.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Departure region. */
                region: number;

                /** Departure tick. */
                tick: number;

                /** Departure parcel. */
                parcel: Uint8Array;

                /** Departure position. */
                position: number;

                /** Departure entities. */
                entities: number[];

                /** Departure accounts. */
                accounts: string[];

                /** Departure loginEpochs. */
                loginEpochs: number[];

                /**
                 * Encodes the specified Departure message. Does not implicitly {@link fraynet.store.v1.Departure.verify|verify} messages.
                 * @param message Departure message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.Departure.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Departure message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Departure & fraynet.store.v1.Departure.$Shape} Departure
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.Departure & fraynet.store.v1.Departure.$Shape;
            }

            namespace Departure {

                /** Properties of a Departure. */
                interface $Properties {

                    /** Departure region */
                    region?: (number|null);

                    /** Departure tick */
                    tick?: (number|null);

                    /** Departure parcel */
                    parcel?: (Uint8Array|null);

                    /** Departure position */
                    position?: (number|null);

                    /** Departure entities */
                    entities?: (number[]|null);

                    /** Departure accounts */
                    accounts?: (string[]|null);

                    /** Departure loginEpochs */
                    loginEpochs?: (number[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Departure. */
                type $Shape = fraynet.store.v1.Departure.$Properties;
            }

            /**
             * Properties of a Channel.
             * @deprecated Use fraynet.store.v1.Channel.$Properties instead.
             */
            interface IChannel extends fraynet.store.v1.Channel.$Properties {
            }

            /** Represents a Channel. */
            class Channel {

                /**
                 * Constructs a new Channel.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.store.v1.Channel.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Channel region. */
                region: number;

                /** Channel incarnation. */
                incarnation: number;

                /** Channel slice. */
                slice: Uint8Array;

                /**
                 * Encodes the specified Channel message. Does not implicitly {@link fraynet.store.v1.Channel.verify|verify} messages.
                 * @param message Channel message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.store.v1.Channel.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Channel message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Channel & fraynet.store.v1.Channel.$Shape} Channel
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.store.v1.Channel & fraynet.store.v1.Channel.$Shape;
            }

            namespace Channel {

                /** Properties of a Channel. */
                interface $Properties {

                    /** Channel region */
                    region?: (number|null);

                    /** Channel incarnation */
                    incarnation?: (number|null);

                    /** Channel slice */
                    slice?: (Uint8Array|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Channel. */
                type $Shape = fraynet.store.v1.Channel.$Properties;
            }
        }
    }
}
