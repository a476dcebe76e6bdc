/*eslint-disable block-scoped-var, id-length, no-control-regex, no-magic-numbers, no-mixed-operators, no-prototype-builtins, no-redeclare, no-shadow, no-var, sort-vars, default-case, jsdoc/require-param*/
import $protobuf from "protobufjs/minimal.js";

// Common aliases
const $Reader = $protobuf.Reader, $Writer = $protobuf.Writer, $util = $protobuf.util;
const $Object = $util.global.Object, $undefined = $util.global.undefined, $Error = $util.global.Error, $RangeError = $util.global.RangeError;

// Exported root namespace
const $root = $protobuf.roots["fraynet/store/v1/store.proto"] || ($protobuf.roots["fraynet/store/v1/store.proto"] = {});

export const fraynet = $root.fraynet = (() => {

    /**
     * Namespace fraynet.
     * @exports fraynet
     * @namespace
     */
    const fraynet = {};

    fraynet.store = (function() {

        /**
         * Namespace store.
         * @memberof fraynet
         * @namespace
         */
        const store = {};

        store.v1 = (function() {

            /**
             * Namespace v1.
             * @memberof fraynet.store
             * @namespace
             */
            const v1 = {};

            v1.Manifest = (function() {

                /**
                 * Properties of a Manifest.
                 * @typedef {Object} fraynet.store.v1.Manifest.$Properties
                 * @property {number|null} [version] Manifest version
                 * @property {number|null} [epoch] Manifest epoch
                 * @property {string|null} [owner] Manifest owner
                 * @property {boolean|null} [isReleased] Manifest isReleased
                 * @property {Uint8Array|null} [checkpoint] Manifest checkpoint
                 * @property {number|null} [chunkCount] Manifest chunkCount
                 * @property {number|null} [chunkEpoch] Manifest chunkEpoch
                 * @property {number|null} [chunkSlot] Manifest chunkSlot
                 * @property {string|null} [clusterHash] Manifest clusterHash
                 * @property {number|null} [sequence] Manifest sequence
                 * @property {number|null} [history] Manifest history
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Manifest.
                 * @memberof fraynet.store.v1
                 * @interface IManifest
                 * @augments fraynet.store.v1.Manifest.$Properties
                 * @deprecated Use fraynet.store.v1.Manifest.$Properties instead.
                 */

                /**
                 * Shape of a Manifest.
                 * @typedef {fraynet.store.v1.Manifest.$Properties} fraynet.store.v1.Manifest.$Shape
                 */

                /**
                 * Constructs a new Manifest.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents a Manifest.
                 * @constructor
                 * @param {fraynet.store.v1.Manifest.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Manifest = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Manifest version.
                 * @member {number} version
                 * @memberof fraynet.store.v1.Manifest
                 * @instance
                 */
                Manifest.prototype.version = 0;

                /**
                 * Manifest epoch.
                 * @member {number} epoch
                 * @memberof fraynet.store.v1.Manifest
                 * @instance
                 */
                Manifest.prototype.epoch = 0;

                /**
                 * Manifest owner.
                 * @member {string} owner
                 * @memberof fraynet.store.v1.Manifest
                 * @instance
                 */
                Manifest.prototype.owner = "";

                /**
                 * Manifest isReleased.
                 * @member {boolean} isReleased
                 * @memberof fraynet.store.v1.Manifest
                 * @instance
                 */
                Manifest.prototype.isReleased = false;

                /**
                 * Manifest checkpoint.
                 * @member {Uint8Array} checkpoint
                 * @memberof fraynet.store.v1.Manifest
                 * @instance
                 */
                Manifest.prototype.checkpoint = $util.newBuffer([]);

                /**
                 * Manifest chunkCount.
                 * @member {number} chunkCount
                 * @memberof fraynet.store.v1.Manifest
                 * @instance
                 */
                Manifest.prototype.chunkCount = 0;

                /**
                 * Manifest chunkEpoch.
                 * @member {number} chunkEpoch
                 * @memberof fraynet.store.v1.Manifest
                 * @instance
                 */
                Manifest.prototype.chunkEpoch = 0;

                /**
                 * Manifest chunkSlot.
                 * @member {number} chunkSlot
                 * @memberof fraynet.store.v1.Manifest
                 * @instance
                 */
                Manifest.prototype.chunkSlot = 0;

                /**
                 * Manifest clusterHash.
                 * @member {string} clusterHash
                 * @memberof fraynet.store.v1.Manifest
                 * @instance
                 */
                Manifest.prototype.clusterHash = "";

                /**
                 * Manifest sequence.
                 * @member {number} sequence
                 * @memberof fraynet.store.v1.Manifest
                 * @instance
                 */
                Manifest.prototype.sequence = 0;

                /**
                 * Manifest history.
                 * @member {number} history
                 * @memberof fraynet.store.v1.Manifest
                 * @instance
                 */
                Manifest.prototype.history = 0;

                /**
                 * Encodes the specified Manifest message. Does not implicitly {@link fraynet.store.v1.Manifest.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.Manifest
                 * @static
                 * @param {fraynet.store.v1.Manifest.$Properties} message Manifest message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Manifest.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.version != null && $Object.hasOwnProperty.call(message, "version") && message.version !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.version);
                    if (message.epoch != null && $Object.hasOwnProperty.call(message, "epoch") && message.epoch !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.epoch);
                    if (message.owner != null && $Object.hasOwnProperty.call(message, "owner") && message.owner !== "")
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.owner);
                    if (message.isReleased != null && $Object.hasOwnProperty.call(message, "isReleased") && message.isReleased !== false)
                        writer.uint32(/* id 4, wireType 0 =*/32).bool(message.isReleased);
                    if (message.checkpoint != null && $Object.hasOwnProperty.call(message, "checkpoint") && message.checkpoint.length)
                        writer.uint32(/* id 5, wireType 2 =*/42).bytes(message.checkpoint);
                    if (message.chunkCount != null && $Object.hasOwnProperty.call(message, "chunkCount") && message.chunkCount !== 0)
                        writer.uint32(/* id 6, wireType 0 =*/48).uint32(message.chunkCount);
                    if (message.chunkEpoch != null && $Object.hasOwnProperty.call(message, "chunkEpoch") && message.chunkEpoch !== 0)
                        writer.uint32(/* id 7, wireType 0 =*/56).uint32(message.chunkEpoch);
                    if (message.chunkSlot != null && $Object.hasOwnProperty.call(message, "chunkSlot") && message.chunkSlot !== 0)
                        writer.uint32(/* id 8, wireType 0 =*/64).uint32(message.chunkSlot);
                    if (message.clusterHash != null && $Object.hasOwnProperty.call(message, "clusterHash") && message.clusterHash !== "")
                        writer.uint32(/* id 9, wireType 2 =*/74).string(message.clusterHash);
                    if (message.sequence != null && $Object.hasOwnProperty.call(message, "sequence") && !$Object.is(message.sequence, 0))
                        writer.uint32(/* id 10, wireType 1 =*/81).double(message.sequence);
                    if (message.history != null && $Object.hasOwnProperty.call(message, "history") && !$Object.is(message.history, 0))
                        writer.uint32(/* id 11, wireType 1 =*/89).double(message.history);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Manifest message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.Manifest
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Manifest & fraynet.store.v1.Manifest.$Shape} Manifest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Manifest.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.Manifest();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.version = value;
                                else
                                    delete message.version;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.epoch = value;
                                else
                                    delete message.epoch;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.owner = value;
                                else
                                    delete message.owner;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isReleased = value;
                                else
                                    delete message.isReleased;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.checkpoint = value;
                                else
                                    delete message.checkpoint;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.chunkCount = value;
                                else
                                    delete message.chunkCount;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.chunkEpoch = value;
                                else
                                    delete message.chunkEpoch;
                                continue;
                            }
                        case 8: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.chunkSlot = value;
                                else
                                    delete message.chunkSlot;
                                continue;
                            }
                        case 9: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.clusterHash = value;
                                else
                                    delete message.clusterHash;
                                continue;
                            }
                        case 10: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.sequence = value;
                                else
                                    delete message.sequence;
                                continue;
                            }
                        case 11: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.history = value;
                                else
                                    delete message.history;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Manifest;
            })();

            v1.Commit = (function() {

                /**
                 * Properties of a Commit.
                 * @typedef {Object} fraynet.store.v1.Commit.$Properties
                 * @property {number|null} [history] Commit history
                 * @property {number|null} [sequence] Commit sequence
                 * @property {number|null} [epoch] Commit epoch
                 * @property {Uint8Array|null} [changes] Commit changes
                 * @property {number|null} [crc] Commit crc
                 * @property {boolean|null} [isEmptied] Commit isEmptied
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Commit.
                 * @memberof fraynet.store.v1
                 * @interface ICommit
                 * @augments fraynet.store.v1.Commit.$Properties
                 * @deprecated Use fraynet.store.v1.Commit.$Properties instead.
                 */

                /**
                 * Shape of a Commit.
                 * @typedef {fraynet.store.v1.Commit.$Properties} fraynet.store.v1.Commit.$Shape
                 */

                /**
                 * Constructs a new Commit.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents a Commit.
                 * @constructor
                 * @param {fraynet.store.v1.Commit.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Commit = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Commit history.
                 * @member {number} history
                 * @memberof fraynet.store.v1.Commit
                 * @instance
                 */
                Commit.prototype.history = 0;

                /**
                 * Commit sequence.
                 * @member {number} sequence
                 * @memberof fraynet.store.v1.Commit
                 * @instance
                 */
                Commit.prototype.sequence = 0;

                /**
                 * Commit epoch.
                 * @member {number} epoch
                 * @memberof fraynet.store.v1.Commit
                 * @instance
                 */
                Commit.prototype.epoch = 0;

                /**
                 * Commit changes.
                 * @member {Uint8Array} changes
                 * @memberof fraynet.store.v1.Commit
                 * @instance
                 */
                Commit.prototype.changes = $util.newBuffer([]);

                /**
                 * Commit crc.
                 * @member {number} crc
                 * @memberof fraynet.store.v1.Commit
                 * @instance
                 */
                Commit.prototype.crc = 0;

                /**
                 * Commit isEmptied.
                 * @member {boolean} isEmptied
                 * @memberof fraynet.store.v1.Commit
                 * @instance
                 */
                Commit.prototype.isEmptied = false;

                /**
                 * Encodes the specified Commit message. Does not implicitly {@link fraynet.store.v1.Commit.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.Commit
                 * @static
                 * @param {fraynet.store.v1.Commit.$Properties} message Commit message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Commit.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.history != null && $Object.hasOwnProperty.call(message, "history") && !$Object.is(message.history, 0))
                        writer.uint32(/* id 1, wireType 1 =*/9).double(message.history);
                    if (message.sequence != null && $Object.hasOwnProperty.call(message, "sequence") && !$Object.is(message.sequence, 0))
                        writer.uint32(/* id 2, wireType 1 =*/17).double(message.sequence);
                    if (message.epoch != null && $Object.hasOwnProperty.call(message, "epoch") && message.epoch !== 0)
                        writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.epoch);
                    if (message.changes != null && $Object.hasOwnProperty.call(message, "changes") && message.changes.length)
                        writer.uint32(/* id 4, wireType 2 =*/34).bytes(message.changes);
                    if (message.crc != null && $Object.hasOwnProperty.call(message, "crc") && message.crc !== 0)
                        writer.uint32(/* id 5, wireType 5 =*/45).fixed32(message.crc);
                    if (message.isEmptied != null && $Object.hasOwnProperty.call(message, "isEmptied") && message.isEmptied !== false)
                        writer.uint32(/* id 6, wireType 0 =*/48).bool(message.isEmptied);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Commit message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.Commit
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Commit & fraynet.store.v1.Commit.$Shape} Commit
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Commit.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.Commit();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.history = value;
                                else
                                    delete message.history;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.sequence = value;
                                else
                                    delete message.sequence;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.epoch = value;
                                else
                                    delete message.epoch;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.changes = value;
                                else
                                    delete message.changes;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 5)
                                    break;
                                if (value = reader.fixed32())
                                    message.crc = value;
                                else
                                    delete message.crc;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isEmptied = value;
                                else
                                    delete message.isEmptied;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Commit;
            })();

            v1.Changes = (function() {

                /**
                 * Properties of a Changes.
                 * @typedef {Object} fraynet.store.v1.Changes.$Properties
                 * @property {fraynet.store.v1.Checkpoint.$Properties|null} [written] Changes written
                 * @property {Array.<fraynet.store.v1.Column.$Properties>|null} [columns] Changes columns
                 * @property {Array.<number>|null} [removedEntities] Changes removedEntities
                 * @property {Array.<number>|null} [removedTimers] Changes removedTimers
                 * @property {Array.<number>|null} [removedTasks] Changes removedTasks
                 * @property {Array.<number>|null} [removedLeavers] Changes removedLeavers
                 * @property {Array.<number>|null} [removedOutbox] Changes removedOutbox
                 * @property {Array.<number>|null} [removedKept] Changes removedKept
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Changes.
                 * @memberof fraynet.store.v1
                 * @interface IChanges
                 * @augments fraynet.store.v1.Changes.$Properties
                 * @deprecated Use fraynet.store.v1.Changes.$Properties instead.
                 */

                /**
                 * Shape of a Changes.
                 * @typedef {fraynet.store.v1.Changes.$Properties} fraynet.store.v1.Changes.$Shape
                 */

                /**
                 * Constructs a new Changes.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents a Changes.
                 * @constructor
                 * @param {fraynet.store.v1.Changes.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Changes = function (properties) {
                    this.columns = [];
                    this.removedEntities = [];
                    this.removedTimers = [];
                    this.removedTasks = [];
                    this.removedLeavers = [];
                    this.removedOutbox = [];
                    this.removedKept = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Changes written.
                 * @member {fraynet.store.v1.Checkpoint.$Properties|null|undefined} written
                 * @memberof fraynet.store.v1.Changes
                 * @instance
                 */
                Changes.prototype.written = null;

                /**
                 * Changes columns.
                 * @member {Array.<fraynet.store.v1.Column.$Properties>} columns
                 * @memberof fraynet.store.v1.Changes
                 * @instance
                 */
                Changes.prototype.columns = $util.emptyArray;

                /**
                 * Changes removedEntities.
                 * @member {Array.<number>} removedEntities
                 * @memberof fraynet.store.v1.Changes
                 * @instance
                 */
                Changes.prototype.removedEntities = $util.emptyArray;

                /**
                 * Changes removedTimers.
                 * @member {Array.<number>} removedTimers
                 * @memberof fraynet.store.v1.Changes
                 * @instance
                 */
                Changes.prototype.removedTimers = $util.emptyArray;

                /**
                 * Changes removedTasks.
                 * @member {Array.<number>} removedTasks
                 * @memberof fraynet.store.v1.Changes
                 * @instance
                 */
                Changes.prototype.removedTasks = $util.emptyArray;

                /**
                 * Changes removedLeavers.
                 * @member {Array.<number>} removedLeavers
                 * @memberof fraynet.store.v1.Changes
                 * @instance
                 */
                Changes.prototype.removedLeavers = $util.emptyArray;

                /**
                 * Changes removedOutbox.
                 * @member {Array.<number>} removedOutbox
                 * @memberof fraynet.store.v1.Changes
                 * @instance
                 */
                Changes.prototype.removedOutbox = $util.emptyArray;

                /**
                 * Changes removedKept.
                 * @member {Array.<number>} removedKept
                 * @memberof fraynet.store.v1.Changes
                 * @instance
                 */
                Changes.prototype.removedKept = $util.emptyArray;

                /**
                 * Encodes the specified Changes message. Does not implicitly {@link fraynet.store.v1.Changes.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.Changes
                 * @static
                 * @param {fraynet.store.v1.Changes.$Properties} message Changes message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Changes.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.written != null && $Object.hasOwnProperty.call(message, "written"))
                        $root.fraynet.store.v1.Checkpoint.encode(message.written, writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                    if (message.columns != null && message.columns.length)
                        for (let i = 0; i < message.columns.length; ++i)
                            $root.fraynet.store.v1.Column.encode(message.columns[i], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                    if (message.removedEntities != null && message.removedEntities.length)
                        writer.uint32(/* id 3, wireType 2 =*/26).doubles(message.removedEntities);
                    if (message.removedTimers != null && message.removedTimers.length)
                        writer.uint32(/* id 4, wireType 2 =*/34).doubles(message.removedTimers);
                    if (message.removedTasks != null && message.removedTasks.length)
                        writer.uint32(/* id 5, wireType 2 =*/42).doubles(message.removedTasks);
                    if (message.removedLeavers != null && message.removedLeavers.length)
                        writer.uint32(/* id 6, wireType 2 =*/50).doubles(message.removedLeavers);
                    if (message.removedOutbox != null && message.removedOutbox.length)
                        writer.uint32(/* id 7, wireType 2 =*/58).doubles(message.removedOutbox);
                    if (message.removedKept != null && message.removedKept.length)
                        writer.uint32(/* id 8, wireType 2 =*/66).doubles(message.removedKept);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Changes message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.Changes
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Changes & fraynet.store.v1.Changes.$Shape} Changes
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Changes.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.Changes();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                message.written = $root.fraynet.store.v1.Checkpoint.decode(reader, reader.size(), $undefined, _depth + 1, message.written);
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.columns && message.columns.length))
                                    message.columns = [];
                                message.columns.push($root.fraynet.store.v1.Column.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 3: {
                                if (wireType === 2) {
                                    if (!(message.removedEntities && message.removedEntities.length))
                                        message.removedEntities = [];
                                    reader.doubles(message.removedEntities);
                                    continue;
                                }
                                if (wireType !== 1)
                                    break;
                                if (!(message.removedEntities && message.removedEntities.length))
                                    message.removedEntities = [];
                                message.removedEntities.push(reader.double());
                                continue;
                            }
                        case 4: {
                                if (wireType === 2) {
                                    if (!(message.removedTimers && message.removedTimers.length))
                                        message.removedTimers = [];
                                    reader.doubles(message.removedTimers);
                                    continue;
                                }
                                if (wireType !== 1)
                                    break;
                                if (!(message.removedTimers && message.removedTimers.length))
                                    message.removedTimers = [];
                                message.removedTimers.push(reader.double());
                                continue;
                            }
                        case 5: {
                                if (wireType === 2) {
                                    if (!(message.removedTasks && message.removedTasks.length))
                                        message.removedTasks = [];
                                    reader.doubles(message.removedTasks);
                                    continue;
                                }
                                if (wireType !== 1)
                                    break;
                                if (!(message.removedTasks && message.removedTasks.length))
                                    message.removedTasks = [];
                                message.removedTasks.push(reader.double());
                                continue;
                            }
                        case 6: {
                                if (wireType === 2) {
                                    if (!(message.removedLeavers && message.removedLeavers.length))
                                        message.removedLeavers = [];
                                    reader.doubles(message.removedLeavers);
                                    continue;
                                }
                                if (wireType !== 1)
                                    break;
                                if (!(message.removedLeavers && message.removedLeavers.length))
                                    message.removedLeavers = [];
                                message.removedLeavers.push(reader.double());
                                continue;
                            }
                        case 7: {
                                if (wireType === 2) {
                                    if (!(message.removedOutbox && message.removedOutbox.length))
                                        message.removedOutbox = [];
                                    reader.doubles(message.removedOutbox);
                                    continue;
                                }
                                if (wireType !== 1)
                                    break;
                                if (!(message.removedOutbox && message.removedOutbox.length))
                                    message.removedOutbox = [];
                                message.removedOutbox.push(reader.double());
                                continue;
                            }
                        case 8: {
                                if (wireType === 2) {
                                    if (!(message.removedKept && message.removedKept.length))
                                        message.removedKept = [];
                                    reader.doubles(message.removedKept);
                                    continue;
                                }
                                if (wireType !== 1)
                                    break;
                                if (!(message.removedKept && message.removedKept.length))
                                    message.removedKept = [];
                                message.removedKept.push(reader.double());
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Changes;
            })();

            v1.Column = (function() {

                /**
                 * Properties of a Column.
                 * @typedef {Object} fraynet.store.v1.Column.$Properties
                 * @property {string|null} [kind] Column kind
                 * @property {fraynet.store.v1.Value.$Properties|null} [component] Column component
                 * @property {Uint8Array|null} [entityF64s] Column entityF64s
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Column.
                 * @memberof fraynet.store.v1
                 * @interface IColumn
                 * @augments fraynet.store.v1.Column.$Properties
                 * @deprecated Use fraynet.store.v1.Column.$Properties instead.
                 */

                /**
                 * Shape of a Column.
                 * @typedef {fraynet.store.v1.Column.$Properties} fraynet.store.v1.Column.$Shape
                 */

                /**
                 * Constructs a new Column.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents a Column.
                 * @constructor
                 * @param {fraynet.store.v1.Column.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Column = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Column kind.
                 * @member {string} kind
                 * @memberof fraynet.store.v1.Column
                 * @instance
                 */
                Column.prototype.kind = "";

                /**
                 * Column component.
                 * @member {fraynet.store.v1.Value.$Properties|null|undefined} component
                 * @memberof fraynet.store.v1.Column
                 * @instance
                 */
                Column.prototype.component = null;

                /**
                 * Column entityF64s.
                 * @member {Uint8Array} entityF64s
                 * @memberof fraynet.store.v1.Column
                 * @instance
                 */
                Column.prototype.entityF64s = $util.newBuffer([]);

                /**
                 * Encodes the specified Column message. Does not implicitly {@link fraynet.store.v1.Column.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.Column
                 * @static
                 * @param {fraynet.store.v1.Column.$Properties} message Column message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Column.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.kind != null && $Object.hasOwnProperty.call(message, "kind") && message.kind !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.kind);
                    if (message.component != null && $Object.hasOwnProperty.call(message, "component"))
                        $root.fraynet.store.v1.Value.encode(message.component, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                    if (message.entityF64s != null && $Object.hasOwnProperty.call(message, "entityF64s") && message.entityF64s.length)
                        writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.entityF64s);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Column message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.Column
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Column & fraynet.store.v1.Column.$Shape} Column
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Column.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.Column();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.kind = value;
                                else
                                    delete message.kind;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                message.component = $root.fraynet.store.v1.Value.decode(reader, reader.size(), $undefined, _depth + 1, message.component);
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.entityF64s = value;
                                else
                                    delete message.entityF64s;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Column;
            })();

            v1.Past = (function() {

                /**
                 * Properties of a Past.
                 * @typedef {Object} fraynet.store.v1.Past.$Properties
                 * @property {number|null} [lives] Past lives
                 * @property {number|null} [epoch] Past epoch
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Past.
                 * @memberof fraynet.store.v1
                 * @interface IPast
                 * @augments fraynet.store.v1.Past.$Properties
                 * @deprecated Use fraynet.store.v1.Past.$Properties instead.
                 */

                /**
                 * Shape of a Past.
                 * @typedef {fraynet.store.v1.Past.$Properties} fraynet.store.v1.Past.$Shape
                 */

                /**
                 * Constructs a new Past.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents a Past.
                 * @constructor
                 * @param {fraynet.store.v1.Past.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Past = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Past lives.
                 * @member {number} lives
                 * @memberof fraynet.store.v1.Past
                 * @instance
                 */
                Past.prototype.lives = 0;

                /**
                 * Past epoch.
                 * @member {number} epoch
                 * @memberof fraynet.store.v1.Past
                 * @instance
                 */
                Past.prototype.epoch = 0;

                /**
                 * Encodes the specified Past message. Does not implicitly {@link fraynet.store.v1.Past.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.Past
                 * @static
                 * @param {fraynet.store.v1.Past.$Properties} message Past message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Past.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.lives != null && $Object.hasOwnProperty.call(message, "lives") && message.lives !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.lives);
                    if (message.epoch != null && $Object.hasOwnProperty.call(message, "epoch") && message.epoch !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.epoch);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Past message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.Past
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Past & fraynet.store.v1.Past.$Shape} Past
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Past.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.Past();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.lives = value;
                                else
                                    delete message.lives;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.epoch = value;
                                else
                                    delete message.epoch;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Past;
            })();

            v1.Checkpoint = (function() {

                /**
                 * Properties of a Checkpoint.
                 * @typedef {Object} fraynet.store.v1.Checkpoint.$Properties
                 * @property {number|null} [version] Checkpoint version
                 * @property {number|null} [region] Checkpoint region
                 * @property {number|null} [regionCount] Checkpoint regionCount
                 * @property {number|null} [epoch] Checkpoint epoch
                 * @property {fraynet.store.v1.Contents.$Properties|null} [contents] Checkpoint contents
                 * @property {boolean|null} [hasStarted] Checkpoint hasStarted
                 * @property {number|null} [nextSerial] Checkpoint nextSerial
                 * @property {number|null} [nextOrder] Checkpoint nextOrder
                 * @property {number|null} [fanOutClearTick] Checkpoint fanOutClearTick
                 * @property {Uint8Array|null} [randomLanes] Checkpoint randomLanes
                 * @property {Array.<fraynet.store.v1.Task.$Properties>|null} [tasks] Checkpoint tasks
                 * @property {Array.<fraynet.store.v1.Departure.$Properties>|null} [departures] Checkpoint departures
                 * @property {Uint8Array|null} [arrivalF64s] Checkpoint arrivalF64s
                 * @property {Array.<fraynet.store.v1.Leaver.$Properties>|null} [leavers] Checkpoint leavers
                 * @property {number|null} [incarnation] Checkpoint incarnation
                 * @property {Array.<fraynet.store.v1.Channel.$Properties>|null} [channels] Checkpoint channels
                 * @property {Array.<number>|null} [epochs] Checkpoint epochs
                 * @property {Uint8Array|null} [broadcasts] Checkpoint broadcasts
                 * @property {number|null} [nextTicket] Checkpoint nextTicket
                 * @property {Uint8Array|null} [history] Checkpoint history
                 * @property {Array.<fraynet.store.v1.Outgoing.$Properties>|null} [outbox] Checkpoint outbox
                 * @property {number|null} [lastMessageSerial] Checkpoint lastMessageSerial
                 * @property {Array.<fraynet.store.v1.Receipt.$Properties>|null} [receipts] Checkpoint receipts
                 * @property {Array.<fraynet.store.v1.KeptMessage.$Properties>|null} [kept] Checkpoint kept
                 * @property {number|null} [worldMigration] Checkpoint worldMigration
                 * @property {number|null} [idClockMs] Checkpoint idClockMs
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Checkpoint.
                 * @memberof fraynet.store.v1
                 * @interface ICheckpoint
                 * @augments fraynet.store.v1.Checkpoint.$Properties
                 * @deprecated Use fraynet.store.v1.Checkpoint.$Properties instead.
                 */

                /**
                 * Shape of a Checkpoint.
                 * @typedef {fraynet.store.v1.Checkpoint.$Properties} fraynet.store.v1.Checkpoint.$Shape
                 */

                /**
                 * Constructs a new Checkpoint.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents a Checkpoint.
                 * @constructor
                 * @param {fraynet.store.v1.Checkpoint.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Checkpoint = function (properties) {
                    this.tasks = [];
                    this.departures = [];
                    this.leavers = [];
                    this.channels = [];
                    this.epochs = [];
                    this.outbox = [];
                    this.receipts = [];
                    this.kept = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Checkpoint version.
                 * @member {number} version
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.version = 0;

                /**
                 * Checkpoint region.
                 * @member {number} region
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.region = 0;

                /**
                 * Checkpoint regionCount.
                 * @member {number} regionCount
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.regionCount = 0;

                /**
                 * Checkpoint epoch.
                 * @member {number} epoch
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.epoch = 0;

                /**
                 * Checkpoint contents.
                 * @member {fraynet.store.v1.Contents.$Properties|null|undefined} contents
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.contents = null;

                /**
                 * Checkpoint hasStarted.
                 * @member {boolean} hasStarted
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.hasStarted = false;

                /**
                 * Checkpoint nextSerial.
                 * @member {number} nextSerial
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.nextSerial = 0;

                /**
                 * Checkpoint nextOrder.
                 * @member {number} nextOrder
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.nextOrder = 0;

                /**
                 * Checkpoint fanOutClearTick.
                 * @member {number} fanOutClearTick
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.fanOutClearTick = 0;

                /**
                 * Checkpoint randomLanes.
                 * @member {Uint8Array} randomLanes
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.randomLanes = $util.newBuffer([]);

                /**
                 * Checkpoint tasks.
                 * @member {Array.<fraynet.store.v1.Task.$Properties>} tasks
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.tasks = $util.emptyArray;

                /**
                 * Checkpoint departures.
                 * @member {Array.<fraynet.store.v1.Departure.$Properties>} departures
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.departures = $util.emptyArray;

                /**
                 * Checkpoint arrivalF64s.
                 * @member {Uint8Array} arrivalF64s
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.arrivalF64s = $util.newBuffer([]);

                /**
                 * Checkpoint leavers.
                 * @member {Array.<fraynet.store.v1.Leaver.$Properties>} leavers
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.leavers = $util.emptyArray;

                /**
                 * Checkpoint incarnation.
                 * @member {number} incarnation
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.incarnation = 0;

                /**
                 * Checkpoint channels.
                 * @member {Array.<fraynet.store.v1.Channel.$Properties>} channels
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.channels = $util.emptyArray;

                /**
                 * Checkpoint epochs.
                 * @member {Array.<number>} epochs
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.epochs = $util.emptyArray;

                /**
                 * Checkpoint broadcasts.
                 * @member {Uint8Array} broadcasts
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.broadcasts = $util.newBuffer([]);

                /**
                 * Checkpoint nextTicket.
                 * @member {number} nextTicket
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.nextTicket = 0;

                /**
                 * Checkpoint history.
                 * @member {Uint8Array} history
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.history = $util.newBuffer([]);

                /**
                 * Checkpoint outbox.
                 * @member {Array.<fraynet.store.v1.Outgoing.$Properties>} outbox
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.outbox = $util.emptyArray;

                /**
                 * Checkpoint lastMessageSerial.
                 * @member {number} lastMessageSerial
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.lastMessageSerial = 0;

                /**
                 * Checkpoint receipts.
                 * @member {Array.<fraynet.store.v1.Receipt.$Properties>} receipts
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.receipts = $util.emptyArray;

                /**
                 * Checkpoint kept.
                 * @member {Array.<fraynet.store.v1.KeptMessage.$Properties>} kept
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.kept = $util.emptyArray;

                /**
                 * Checkpoint worldMigration.
                 * @member {number} worldMigration
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.worldMigration = 0;

                /**
                 * Checkpoint idClockMs.
                 * @member {number} idClockMs
                 * @memberof fraynet.store.v1.Checkpoint
                 * @instance
                 */
                Checkpoint.prototype.idClockMs = 0;

                /**
                 * Encodes the specified Checkpoint message. Does not implicitly {@link fraynet.store.v1.Checkpoint.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.Checkpoint
                 * @static
                 * @param {fraynet.store.v1.Checkpoint.$Properties} message Checkpoint message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Checkpoint.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.version != null && $Object.hasOwnProperty.call(message, "version") && message.version !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.version);
                    if (message.region != null && $Object.hasOwnProperty.call(message, "region") && message.region !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.region);
                    if (message.regionCount != null && $Object.hasOwnProperty.call(message, "regionCount") && message.regionCount !== 0)
                        writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.regionCount);
                    if (message.epoch != null && $Object.hasOwnProperty.call(message, "epoch") && message.epoch !== 0)
                        writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.epoch);
                    if (message.contents != null && $Object.hasOwnProperty.call(message, "contents"))
                        $root.fraynet.store.v1.Contents.encode(message.contents, writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
                    if (message.hasStarted != null && $Object.hasOwnProperty.call(message, "hasStarted") && message.hasStarted !== false)
                        writer.uint32(/* id 6, wireType 0 =*/48).bool(message.hasStarted);
                    if (message.nextSerial != null && $Object.hasOwnProperty.call(message, "nextSerial") && !$Object.is(message.nextSerial, 0))
                        writer.uint32(/* id 7, wireType 1 =*/57).double(message.nextSerial);
                    if (message.nextOrder != null && $Object.hasOwnProperty.call(message, "nextOrder") && !$Object.is(message.nextOrder, 0))
                        writer.uint32(/* id 8, wireType 1 =*/65).double(message.nextOrder);
                    if (message.fanOutClearTick != null && $Object.hasOwnProperty.call(message, "fanOutClearTick") && !$Object.is(message.fanOutClearTick, 0))
                        writer.uint32(/* id 9, wireType 1 =*/73).double(message.fanOutClearTick);
                    if (message.randomLanes != null && $Object.hasOwnProperty.call(message, "randomLanes") && message.randomLanes.length)
                        writer.uint32(/* id 10, wireType 2 =*/82).bytes(message.randomLanes);
                    if (message.tasks != null && message.tasks.length)
                        for (let i = 0; i < message.tasks.length; ++i)
                            $root.fraynet.store.v1.Task.encode(message.tasks[i], writer.uint32(/* id 11, wireType 2 =*/90).fork(), _depth + 1).ldelim();
                    if (message.departures != null && message.departures.length)
                        for (let i = 0; i < message.departures.length; ++i)
                            $root.fraynet.store.v1.Departure.encode(message.departures[i], writer.uint32(/* id 12, wireType 2 =*/98).fork(), _depth + 1).ldelim();
                    if (message.arrivalF64s != null && $Object.hasOwnProperty.call(message, "arrivalF64s") && message.arrivalF64s.length)
                        writer.uint32(/* id 13, wireType 2 =*/106).bytes(message.arrivalF64s);
                    if (message.leavers != null && message.leavers.length)
                        for (let i = 0; i < message.leavers.length; ++i)
                            $root.fraynet.store.v1.Leaver.encode(message.leavers[i], writer.uint32(/* id 14, wireType 2 =*/114).fork(), _depth + 1).ldelim();
                    if (message.incarnation != null && $Object.hasOwnProperty.call(message, "incarnation") && message.incarnation !== 0)
                        writer.uint32(/* id 15, wireType 0 =*/120).uint32(message.incarnation);
                    if (message.channels != null && message.channels.length)
                        for (let i = 0; i < message.channels.length; ++i)
                            $root.fraynet.store.v1.Channel.encode(message.channels[i], writer.uint32(/* id 16, wireType 2 =*/130).fork(), _depth + 1).ldelim();
                    if (message.epochs != null && message.epochs.length)
                        writer.uint32(/* id 17, wireType 2 =*/138).uint32s(message.epochs);
                    if (message.broadcasts != null && $Object.hasOwnProperty.call(message, "broadcasts") && message.broadcasts.length)
                        writer.uint32(/* id 18, wireType 2 =*/146).bytes(message.broadcasts);
                    if (message.nextTicket != null && $Object.hasOwnProperty.call(message, "nextTicket") && !$Object.is(message.nextTicket, 0))
                        writer.uint32(/* id 19, wireType 1 =*/153).double(message.nextTicket);
                    if (message.history != null && $Object.hasOwnProperty.call(message, "history") && message.history.length)
                        writer.uint32(/* id 20, wireType 2 =*/162).bytes(message.history);
                    if (message.outbox != null && message.outbox.length)
                        for (let i = 0; i < message.outbox.length; ++i)
                            $root.fraynet.store.v1.Outgoing.encode(message.outbox[i], writer.uint32(/* id 21, wireType 2 =*/170).fork(), _depth + 1).ldelim();
                    if (message.lastMessageSerial != null && $Object.hasOwnProperty.call(message, "lastMessageSerial") && !$Object.is(message.lastMessageSerial, 0))
                        writer.uint32(/* id 22, wireType 1 =*/177).double(message.lastMessageSerial);
                    if (message.receipts != null && message.receipts.length)
                        for (let i = 0; i < message.receipts.length; ++i)
                            $root.fraynet.store.v1.Receipt.encode(message.receipts[i], writer.uint32(/* id 23, wireType 2 =*/186).fork(), _depth + 1).ldelim();
                    if (message.kept != null && message.kept.length)
                        for (let i = 0; i < message.kept.length; ++i)
                            $root.fraynet.store.v1.KeptMessage.encode(message.kept[i], writer.uint32(/* id 24, wireType 2 =*/194).fork(), _depth + 1).ldelim();
                    if (message.worldMigration != null && $Object.hasOwnProperty.call(message, "worldMigration") && message.worldMigration !== 0)
                        writer.uint32(/* id 25, wireType 0 =*/200).uint32(message.worldMigration);
                    if (message.idClockMs != null && $Object.hasOwnProperty.call(message, "idClockMs") && !$Object.is(message.idClockMs, 0))
                        writer.uint32(/* id 26, wireType 1 =*/209).double(message.idClockMs);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Checkpoint message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.Checkpoint
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Checkpoint & fraynet.store.v1.Checkpoint.$Shape} Checkpoint
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Checkpoint.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.Checkpoint();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.version = value;
                                else
                                    delete message.version;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.region = value;
                                else
                                    delete message.region;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.regionCount = value;
                                else
                                    delete message.regionCount;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.epoch = value;
                                else
                                    delete message.epoch;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                message.contents = $root.fraynet.store.v1.Contents.decode(reader, reader.size(), $undefined, _depth + 1, message.contents);
                                continue;
                            }
                        case 6: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.hasStarted = value;
                                else
                                    delete message.hasStarted;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.nextSerial = value;
                                else
                                    delete message.nextSerial;
                                continue;
                            }
                        case 8: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.nextOrder = value;
                                else
                                    delete message.nextOrder;
                                continue;
                            }
                        case 9: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.fanOutClearTick = value;
                                else
                                    delete message.fanOutClearTick;
                                continue;
                            }
                        case 10: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.randomLanes = value;
                                else
                                    delete message.randomLanes;
                                continue;
                            }
                        case 11: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.tasks && message.tasks.length))
                                    message.tasks = [];
                                message.tasks.push($root.fraynet.store.v1.Task.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 12: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.departures && message.departures.length))
                                    message.departures = [];
                                message.departures.push($root.fraynet.store.v1.Departure.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 13: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.arrivalF64s = value;
                                else
                                    delete message.arrivalF64s;
                                continue;
                            }
                        case 14: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.leavers && message.leavers.length))
                                    message.leavers = [];
                                message.leavers.push($root.fraynet.store.v1.Leaver.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 15: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.incarnation = value;
                                else
                                    delete message.incarnation;
                                continue;
                            }
                        case 16: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.channels && message.channels.length))
                                    message.channels = [];
                                message.channels.push($root.fraynet.store.v1.Channel.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 17: {
                                if (wireType === 2) {
                                    if (!(message.epochs && message.epochs.length))
                                        message.epochs = [];
                                    reader.uint32s(message.epochs);
                                    continue;
                                }
                                if (wireType !== 0)
                                    break;
                                if (!(message.epochs && message.epochs.length))
                                    message.epochs = [];
                                message.epochs.push(reader.uint32());
                                continue;
                            }
                        case 18: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.broadcasts = value;
                                else
                                    delete message.broadcasts;
                                continue;
                            }
                        case 19: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.nextTicket = value;
                                else
                                    delete message.nextTicket;
                                continue;
                            }
                        case 20: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.history = value;
                                else
                                    delete message.history;
                                continue;
                            }
                        case 21: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.outbox && message.outbox.length))
                                    message.outbox = [];
                                message.outbox.push($root.fraynet.store.v1.Outgoing.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 22: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.lastMessageSerial = value;
                                else
                                    delete message.lastMessageSerial;
                                continue;
                            }
                        case 23: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.receipts && message.receipts.length))
                                    message.receipts = [];
                                message.receipts.push($root.fraynet.store.v1.Receipt.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 24: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.kept && message.kept.length))
                                    message.kept = [];
                                message.kept.push($root.fraynet.store.v1.KeptMessage.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 25: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.worldMigration = value;
                                else
                                    delete message.worldMigration;
                                continue;
                            }
                        case 26: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.idClockMs = value;
                                else
                                    delete message.idClockMs;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Checkpoint;
            })();

            v1.Outgoing = (function() {

                /**
                 * Properties of an Outgoing.
                 * @typedef {Object} fraynet.store.v1.Outgoing.$Properties
                 * @property {number|null} [serial] Outgoing serial
                 * @property {number|null} [region] Outgoing region
                 * @property {Uint8Array|null} [message] Outgoing message
                 * @property {Array.<string>|null} [accounts] Outgoing accounts
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an Outgoing.
                 * @memberof fraynet.store.v1
                 * @interface IOutgoing
                 * @augments fraynet.store.v1.Outgoing.$Properties
                 * @deprecated Use fraynet.store.v1.Outgoing.$Properties instead.
                 */

                /**
                 * Shape of an Outgoing.
                 * @typedef {fraynet.store.v1.Outgoing.$Properties} fraynet.store.v1.Outgoing.$Shape
                 */

                /**
                 * Constructs a new Outgoing.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents an Outgoing.
                 * @constructor
                 * @param {fraynet.store.v1.Outgoing.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Outgoing = function (properties) {
                    this.accounts = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Outgoing serial.
                 * @member {number} serial
                 * @memberof fraynet.store.v1.Outgoing
                 * @instance
                 */
                Outgoing.prototype.serial = 0;

                /**
                 * Outgoing region.
                 * @member {number} region
                 * @memberof fraynet.store.v1.Outgoing
                 * @instance
                 */
                Outgoing.prototype.region = 0;

                /**
                 * Outgoing message.
                 * @member {Uint8Array} message
                 * @memberof fraynet.store.v1.Outgoing
                 * @instance
                 */
                Outgoing.prototype.message = $util.newBuffer([]);

                /**
                 * Outgoing accounts.
                 * @member {Array.<string>} accounts
                 * @memberof fraynet.store.v1.Outgoing
                 * @instance
                 */
                Outgoing.prototype.accounts = $util.emptyArray;

                /**
                 * Encodes the specified Outgoing message. Does not implicitly {@link fraynet.store.v1.Outgoing.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.Outgoing
                 * @static
                 * @param {fraynet.store.v1.Outgoing.$Properties} message Outgoing message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Outgoing.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.serial != null && $Object.hasOwnProperty.call(message, "serial") && !$Object.is(message.serial, 0))
                        writer.uint32(/* id 1, wireType 1 =*/9).double(message.serial);
                    if (message.region != null && $Object.hasOwnProperty.call(message, "region") && message.region !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.region);
                    if (message.message != null && $Object.hasOwnProperty.call(message, "message") && message.message.length)
                        writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.message);
                    if (message.accounts != null && message.accounts.length)
                        for (let i = 0; i < message.accounts.length; ++i)
                            writer.uint32(/* id 4, wireType 2 =*/34).string(message.accounts[i]);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an Outgoing message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.Outgoing
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Outgoing & fraynet.store.v1.Outgoing.$Shape} Outgoing
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Outgoing.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.Outgoing();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.serial = value;
                                else
                                    delete message.serial;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.region = value;
                                else
                                    delete message.region;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.message = value;
                                else
                                    delete message.message;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.accounts && message.accounts.length))
                                    message.accounts = [];
                                message.accounts.push(reader.stringVerify());
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Outgoing;
            })();

            v1.Receipt = (function() {

                /**
                 * Properties of a Receipt.
                 * @typedef {Object} fraynet.store.v1.Receipt.$Properties
                 * @property {number|null} [region] Receipt region
                 * @property {number|null} [serial] Receipt serial
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Receipt.
                 * @memberof fraynet.store.v1
                 * @interface IReceipt
                 * @augments fraynet.store.v1.Receipt.$Properties
                 * @deprecated Use fraynet.store.v1.Receipt.$Properties instead.
                 */

                /**
                 * Shape of a Receipt.
                 * @typedef {fraynet.store.v1.Receipt.$Properties} fraynet.store.v1.Receipt.$Shape
                 */

                /**
                 * Constructs a new Receipt.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents a Receipt.
                 * @constructor
                 * @param {fraynet.store.v1.Receipt.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Receipt = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Receipt region.
                 * @member {number} region
                 * @memberof fraynet.store.v1.Receipt
                 * @instance
                 */
                Receipt.prototype.region = 0;

                /**
                 * Receipt serial.
                 * @member {number} serial
                 * @memberof fraynet.store.v1.Receipt
                 * @instance
                 */
                Receipt.prototype.serial = 0;

                /**
                 * Encodes the specified Receipt message. Does not implicitly {@link fraynet.store.v1.Receipt.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.Receipt
                 * @static
                 * @param {fraynet.store.v1.Receipt.$Properties} message Receipt message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Receipt.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.region != null && $Object.hasOwnProperty.call(message, "region") && message.region !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.region);
                    if (message.serial != null && $Object.hasOwnProperty.call(message, "serial") && !$Object.is(message.serial, 0))
                        writer.uint32(/* id 2, wireType 1 =*/17).double(message.serial);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Receipt message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.Receipt
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Receipt & fraynet.store.v1.Receipt.$Shape} Receipt
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Receipt.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.Receipt();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.region = value;
                                else
                                    delete message.region;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.serial = value;
                                else
                                    delete message.serial;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Receipt;
            })();

            v1.KeptMessage = (function() {

                /**
                 * Properties of a KeptMessage.
                 * @typedef {Object} fraynet.store.v1.KeptMessage.$Properties
                 * @property {number|null} [id] KeptMessage id
                 * @property {Uint8Array|null} [message] KeptMessage message
                 * @property {number|null} [dueTick] KeptMessage dueTick
                 * @property {number|null} [failures] KeptMessage failures
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a KeptMessage.
                 * @memberof fraynet.store.v1
                 * @interface IKeptMessage
                 * @augments fraynet.store.v1.KeptMessage.$Properties
                 * @deprecated Use fraynet.store.v1.KeptMessage.$Properties instead.
                 */

                /**
                 * Shape of a KeptMessage.
                 * @typedef {fraynet.store.v1.KeptMessage.$Properties} fraynet.store.v1.KeptMessage.$Shape
                 */

                /**
                 * Constructs a new KeptMessage.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents a KeptMessage.
                 * @constructor
                 * @param {fraynet.store.v1.KeptMessage.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const KeptMessage = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * KeptMessage id.
                 * @member {number} id
                 * @memberof fraynet.store.v1.KeptMessage
                 * @instance
                 */
                KeptMessage.prototype.id = 0;

                /**
                 * KeptMessage message.
                 * @member {Uint8Array} message
                 * @memberof fraynet.store.v1.KeptMessage
                 * @instance
                 */
                KeptMessage.prototype.message = $util.newBuffer([]);

                /**
                 * KeptMessage dueTick.
                 * @member {number} dueTick
                 * @memberof fraynet.store.v1.KeptMessage
                 * @instance
                 */
                KeptMessage.prototype.dueTick = 0;

                /**
                 * KeptMessage failures.
                 * @member {number} failures
                 * @memberof fraynet.store.v1.KeptMessage
                 * @instance
                 */
                KeptMessage.prototype.failures = 0;

                /**
                 * Encodes the specified KeptMessage message. Does not implicitly {@link fraynet.store.v1.KeptMessage.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.KeptMessage
                 * @static
                 * @param {fraynet.store.v1.KeptMessage.$Properties} message KeptMessage message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                KeptMessage.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.id != null && $Object.hasOwnProperty.call(message, "id") && !$Object.is(message.id, 0))
                        writer.uint32(/* id 1, wireType 1 =*/9).double(message.id);
                    if (message.message != null && $Object.hasOwnProperty.call(message, "message") && message.message.length)
                        writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.message);
                    if (message.dueTick != null && $Object.hasOwnProperty.call(message, "dueTick") && !$Object.is(message.dueTick, 0))
                        writer.uint32(/* id 3, wireType 1 =*/25).double(message.dueTick);
                    if (message.failures != null && $Object.hasOwnProperty.call(message, "failures") && message.failures !== 0)
                        writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.failures);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a KeptMessage message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.KeptMessage
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.KeptMessage & fraynet.store.v1.KeptMessage.$Shape} KeptMessage
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                KeptMessage.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.KeptMessage();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.id = value;
                                else
                                    delete message.id;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.message = value;
                                else
                                    delete message.message;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.dueTick = value;
                                else
                                    delete message.dueTick;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.failures = value;
                                else
                                    delete message.failures;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return KeptMessage;
            })();

            v1.Upgrade = (function() {

                /**
                 * Properties of an Upgrade.
                 * @typedef {Object} fraynet.store.v1.Upgrade.$Properties
                 * @property {Uint8Array|null} [handoffF64s] Upgrade handoffF64s
                 * @property {Uint8Array|null} [channelF64s] Upgrade channelF64s
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an Upgrade.
                 * @memberof fraynet.store.v1
                 * @interface IUpgrade
                 * @augments fraynet.store.v1.Upgrade.$Properties
                 * @deprecated Use fraynet.store.v1.Upgrade.$Properties instead.
                 */

                /**
                 * Shape of an Upgrade.
                 * @typedef {fraynet.store.v1.Upgrade.$Properties} fraynet.store.v1.Upgrade.$Shape
                 */

                /**
                 * Constructs a new Upgrade.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents an Upgrade.
                 * @constructor
                 * @param {fraynet.store.v1.Upgrade.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Upgrade = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Upgrade handoffF64s.
                 * @member {Uint8Array} handoffF64s
                 * @memberof fraynet.store.v1.Upgrade
                 * @instance
                 */
                Upgrade.prototype.handoffF64s = $util.newBuffer([]);

                /**
                 * Upgrade channelF64s.
                 * @member {Uint8Array} channelF64s
                 * @memberof fraynet.store.v1.Upgrade
                 * @instance
                 */
                Upgrade.prototype.channelF64s = $util.newBuffer([]);

                /**
                 * Encodes the specified Upgrade message. Does not implicitly {@link fraynet.store.v1.Upgrade.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.Upgrade
                 * @static
                 * @param {fraynet.store.v1.Upgrade.$Properties} message Upgrade message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Upgrade.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.handoffF64s != null && $Object.hasOwnProperty.call(message, "handoffF64s") && message.handoffF64s.length)
                        writer.uint32(/* id 1, wireType 2 =*/10).bytes(message.handoffF64s);
                    if (message.channelF64s != null && $Object.hasOwnProperty.call(message, "channelF64s") && message.channelF64s.length)
                        writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.channelF64s);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an Upgrade message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.Upgrade
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Upgrade & fraynet.store.v1.Upgrade.$Shape} Upgrade
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Upgrade.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.Upgrade();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.handoffF64s = value;
                                else
                                    delete message.handoffF64s;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.channelF64s = value;
                                else
                                    delete message.channelF64s;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Upgrade;
            })();

            v1.Contents = (function() {

                /**
                 * Properties of a Contents.
                 * @typedef {Object} fraynet.store.v1.Contents.$Properties
                 * @property {number|null} [tick] Contents tick
                 * @property {string|null} [schemaHash] Contents schemaHash
                 * @property {Array.<fraynet.store.v1.Rows.$Properties>|null} [kinds] Contents kinds
                 * @property {Array.<fraynet.store.v1.Value.$Properties>|null} [timerSorts] Contents timerSorts
                 * @property {Uint8Array|null} [timerF64s] Contents timerF64s
                 * @property {Uint8Array|null} [timerLanes] Contents timerLanes
                 * @property {Array.<fraynet.store.v1.Session.$Properties>|null} [sessions] Contents sessions
                 * @property {number|null} [tickHz] Contents tickHz
                 * @property {string|null} [storageHash] Contents storageHash
                 * @property {number|null} [migration] Contents migration
                 * @property {Array.<fraynet.store.v1.Carried.$Properties>|null} [carried] Contents carried
                 * @property {Array.<fraynet.store.v1.Carried.$Properties>|null} [dormant] Contents dormant
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Contents.
                 * @memberof fraynet.store.v1
                 * @interface IContents
                 * @augments fraynet.store.v1.Contents.$Properties
                 * @deprecated Use fraynet.store.v1.Contents.$Properties instead.
                 */

                /**
                 * Shape of a Contents.
                 * @typedef {fraynet.store.v1.Contents.$Properties} fraynet.store.v1.Contents.$Shape
                 */

                /**
                 * Constructs a new Contents.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents a Contents.
                 * @constructor
                 * @param {fraynet.store.v1.Contents.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Contents = function (properties) {
                    this.kinds = [];
                    this.timerSorts = [];
                    this.sessions = [];
                    this.carried = [];
                    this.dormant = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Contents tick.
                 * @member {number} tick
                 * @memberof fraynet.store.v1.Contents
                 * @instance
                 */
                Contents.prototype.tick = 0;

                /**
                 * Contents schemaHash.
                 * @member {string} schemaHash
                 * @memberof fraynet.store.v1.Contents
                 * @instance
                 */
                Contents.prototype.schemaHash = "";

                /**
                 * Contents kinds.
                 * @member {Array.<fraynet.store.v1.Rows.$Properties>} kinds
                 * @memberof fraynet.store.v1.Contents
                 * @instance
                 */
                Contents.prototype.kinds = $util.emptyArray;

                /**
                 * Contents timerSorts.
                 * @member {Array.<fraynet.store.v1.Value.$Properties>} timerSorts
                 * @memberof fraynet.store.v1.Contents
                 * @instance
                 */
                Contents.prototype.timerSorts = $util.emptyArray;

                /**
                 * Contents timerF64s.
                 * @member {Uint8Array} timerF64s
                 * @memberof fraynet.store.v1.Contents
                 * @instance
                 */
                Contents.prototype.timerF64s = $util.newBuffer([]);

                /**
                 * Contents timerLanes.
                 * @member {Uint8Array} timerLanes
                 * @memberof fraynet.store.v1.Contents
                 * @instance
                 */
                Contents.prototype.timerLanes = $util.newBuffer([]);

                /**
                 * Contents sessions.
                 * @member {Array.<fraynet.store.v1.Session.$Properties>} sessions
                 * @memberof fraynet.store.v1.Contents
                 * @instance
                 */
                Contents.prototype.sessions = $util.emptyArray;

                /**
                 * Contents tickHz.
                 * @member {number} tickHz
                 * @memberof fraynet.store.v1.Contents
                 * @instance
                 */
                Contents.prototype.tickHz = 0;

                /**
                 * Contents storageHash.
                 * @member {string} storageHash
                 * @memberof fraynet.store.v1.Contents
                 * @instance
                 */
                Contents.prototype.storageHash = "";

                /**
                 * Contents migration.
                 * @member {number} migration
                 * @memberof fraynet.store.v1.Contents
                 * @instance
                 */
                Contents.prototype.migration = 0;

                /**
                 * Contents carried.
                 * @member {Array.<fraynet.store.v1.Carried.$Properties>} carried
                 * @memberof fraynet.store.v1.Contents
                 * @instance
                 */
                Contents.prototype.carried = $util.emptyArray;

                /**
                 * Contents dormant.
                 * @member {Array.<fraynet.store.v1.Carried.$Properties>} dormant
                 * @memberof fraynet.store.v1.Contents
                 * @instance
                 */
                Contents.prototype.dormant = $util.emptyArray;

                /**
                 * Encodes the specified Contents message. Does not implicitly {@link fraynet.store.v1.Contents.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.Contents
                 * @static
                 * @param {fraynet.store.v1.Contents.$Properties} message Contents message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Contents.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.tick != null && $Object.hasOwnProperty.call(message, "tick") && !$Object.is(message.tick, 0))
                        writer.uint32(/* id 1, wireType 1 =*/9).double(message.tick);
                    if (message.schemaHash != null && $Object.hasOwnProperty.call(message, "schemaHash") && message.schemaHash !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.schemaHash);
                    if (message.kinds != null && message.kinds.length)
                        for (let i = 0; i < message.kinds.length; ++i)
                            $root.fraynet.store.v1.Rows.encode(message.kinds[i], writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                    if (message.timerSorts != null && message.timerSorts.length)
                        for (let i = 0; i < message.timerSorts.length; ++i)
                            $root.fraynet.store.v1.Value.encode(message.timerSorts[i], writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                    if (message.timerF64s != null && $Object.hasOwnProperty.call(message, "timerF64s") && message.timerF64s.length)
                        writer.uint32(/* id 5, wireType 2 =*/42).bytes(message.timerF64s);
                    if (message.timerLanes != null && $Object.hasOwnProperty.call(message, "timerLanes") && message.timerLanes.length)
                        writer.uint32(/* id 6, wireType 2 =*/50).bytes(message.timerLanes);
                    if (message.sessions != null && message.sessions.length)
                        for (let i = 0; i < message.sessions.length; ++i)
                            $root.fraynet.store.v1.Session.encode(message.sessions[i], writer.uint32(/* id 7, wireType 2 =*/58).fork(), _depth + 1).ldelim();
                    if (message.tickHz != null && $Object.hasOwnProperty.call(message, "tickHz") && message.tickHz !== 0)
                        writer.uint32(/* id 8, wireType 0 =*/64).uint32(message.tickHz);
                    if (message.storageHash != null && $Object.hasOwnProperty.call(message, "storageHash") && message.storageHash !== "")
                        writer.uint32(/* id 9, wireType 2 =*/74).string(message.storageHash);
                    if (message.migration != null && $Object.hasOwnProperty.call(message, "migration") && message.migration !== 0)
                        writer.uint32(/* id 10, wireType 0 =*/80).uint32(message.migration);
                    if (message.carried != null && message.carried.length)
                        for (let i = 0; i < message.carried.length; ++i)
                            $root.fraynet.store.v1.Carried.encode(message.carried[i], writer.uint32(/* id 11, wireType 2 =*/90).fork(), _depth + 1).ldelim();
                    if (message.dormant != null && message.dormant.length)
                        for (let i = 0; i < message.dormant.length; ++i)
                            $root.fraynet.store.v1.Carried.encode(message.dormant[i], writer.uint32(/* id 12, wireType 2 =*/98).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Contents message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.Contents
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Contents & fraynet.store.v1.Contents.$Shape} Contents
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Contents.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.Contents();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.tick = value;
                                else
                                    delete message.tick;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.schemaHash = value;
                                else
                                    delete message.schemaHash;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.kinds && message.kinds.length))
                                    message.kinds = [];
                                message.kinds.push($root.fraynet.store.v1.Rows.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.timerSorts && message.timerSorts.length))
                                    message.timerSorts = [];
                                message.timerSorts.push($root.fraynet.store.v1.Value.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.timerF64s = value;
                                else
                                    delete message.timerF64s;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.timerLanes = value;
                                else
                                    delete message.timerLanes;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.sessions && message.sessions.length))
                                    message.sessions = [];
                                message.sessions.push($root.fraynet.store.v1.Session.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 8: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.tickHz = value;
                                else
                                    delete message.tickHz;
                                continue;
                            }
                        case 9: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.storageHash = value;
                                else
                                    delete message.storageHash;
                                continue;
                            }
                        case 10: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.migration = value;
                                else
                                    delete message.migration;
                                continue;
                            }
                        case 11: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.carried && message.carried.length))
                                    message.carried = [];
                                message.carried.push($root.fraynet.store.v1.Carried.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 12: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.dormant && message.dormant.length))
                                    message.dormant = [];
                                message.dormant.push($root.fraynet.store.v1.Carried.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Contents;
            })();

            v1.Carried = (function() {

                /**
                 * Properties of a Carried.
                 * @typedef {Object} fraynet.store.v1.Carried.$Properties
                 * @property {number|null} [entity] Carried entity
                 * @property {string|null} [json] Carried json
                 * @property {boolean|null} [isUnfit] Carried isUnfit
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Carried.
                 * @memberof fraynet.store.v1
                 * @interface ICarried
                 * @augments fraynet.store.v1.Carried.$Properties
                 * @deprecated Use fraynet.store.v1.Carried.$Properties instead.
                 */

                /**
                 * Shape of a Carried.
                 * @typedef {fraynet.store.v1.Carried.$Properties} fraynet.store.v1.Carried.$Shape
                 */

                /**
                 * Constructs a new Carried.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents a Carried.
                 * @constructor
                 * @param {fraynet.store.v1.Carried.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Carried = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Carried entity.
                 * @member {number} entity
                 * @memberof fraynet.store.v1.Carried
                 * @instance
                 */
                Carried.prototype.entity = 0;

                /**
                 * Carried json.
                 * @member {string} json
                 * @memberof fraynet.store.v1.Carried
                 * @instance
                 */
                Carried.prototype.json = "";

                /**
                 * Carried isUnfit.
                 * @member {boolean} isUnfit
                 * @memberof fraynet.store.v1.Carried
                 * @instance
                 */
                Carried.prototype.isUnfit = false;

                /**
                 * Encodes the specified Carried message. Does not implicitly {@link fraynet.store.v1.Carried.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.Carried
                 * @static
                 * @param {fraynet.store.v1.Carried.$Properties} message Carried message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Carried.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.entity != null && $Object.hasOwnProperty.call(message, "entity") && !$Object.is(message.entity, 0))
                        writer.uint32(/* id 1, wireType 1 =*/9).double(message.entity);
                    if (message.json != null && $Object.hasOwnProperty.call(message, "json") && message.json !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.json);
                    if (message.isUnfit != null && $Object.hasOwnProperty.call(message, "isUnfit") && message.isUnfit !== false)
                        writer.uint32(/* id 3, wireType 0 =*/24).bool(message.isUnfit);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Carried message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.Carried
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Carried & fraynet.store.v1.Carried.$Shape} Carried
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Carried.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.Carried();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.entity = value;
                                else
                                    delete message.entity;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.json = value;
                                else
                                    delete message.json;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isUnfit = value;
                                else
                                    delete message.isUnfit;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Carried;
            })();

            v1.Value = (function() {

                /**
                 * Properties of a Value.
                 * @typedef {Object} fraynet.store.v1.Value.$Properties
                 * @property {string|null} [name] Value name
                 * @property {string|null} [shape] Value shape
                 * @property {Uint8Array|null} [lanes] Value lanes
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Value.
                 * @memberof fraynet.store.v1
                 * @interface IValue
                 * @augments fraynet.store.v1.Value.$Properties
                 * @deprecated Use fraynet.store.v1.Value.$Properties instead.
                 */

                /**
                 * Shape of a Value.
                 * @typedef {fraynet.store.v1.Value.$Properties} fraynet.store.v1.Value.$Shape
                 */

                /**
                 * Constructs a new Value.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents a Value.
                 * @constructor
                 * @param {fraynet.store.v1.Value.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Value = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Value name.
                 * @member {string} name
                 * @memberof fraynet.store.v1.Value
                 * @instance
                 */
                Value.prototype.name = "";

                /**
                 * Value shape.
                 * @member {string} shape
                 * @memberof fraynet.store.v1.Value
                 * @instance
                 */
                Value.prototype.shape = "";

                /**
                 * Value lanes.
                 * @member {Uint8Array} lanes
                 * @memberof fraynet.store.v1.Value
                 * @instance
                 */
                Value.prototype.lanes = $util.newBuffer([]);

                /**
                 * Encodes the specified Value message. Does not implicitly {@link fraynet.store.v1.Value.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.Value
                 * @static
                 * @param {fraynet.store.v1.Value.$Properties} message Value message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Value.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.name);
                    if (message.shape != null && $Object.hasOwnProperty.call(message, "shape") && message.shape !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.shape);
                    if (message.lanes != null && $Object.hasOwnProperty.call(message, "lanes") && message.lanes.length)
                        writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.lanes);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Value message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.Value
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Value & fraynet.store.v1.Value.$Shape} Value
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Value.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.Value();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.name = value;
                                else
                                    delete message.name;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.shape = value;
                                else
                                    delete message.shape;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.lanes = value;
                                else
                                    delete message.lanes;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Value;
            })();

            v1.Rows = (function() {

                /**
                 * Properties of a Rows.
                 * @typedef {Object} fraynet.store.v1.Rows.$Properties
                 * @property {fraynet.store.v1.Value.$Properties|null} [value] Rows value
                 * @property {Uint8Array|null} [f64s] Rows f64s
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Rows.
                 * @memberof fraynet.store.v1
                 * @interface IRows
                 * @augments fraynet.store.v1.Rows.$Properties
                 * @deprecated Use fraynet.store.v1.Rows.$Properties instead.
                 */

                /**
                 * Shape of a Rows.
                 * @typedef {fraynet.store.v1.Rows.$Properties} fraynet.store.v1.Rows.$Shape
                 */

                /**
                 * Constructs a new Rows.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents a Rows.
                 * @constructor
                 * @param {fraynet.store.v1.Rows.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Rows = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Rows value.
                 * @member {fraynet.store.v1.Value.$Properties|null|undefined} value
                 * @memberof fraynet.store.v1.Rows
                 * @instance
                 */
                Rows.prototype.value = null;

                /**
                 * Rows f64s.
                 * @member {Uint8Array} f64s
                 * @memberof fraynet.store.v1.Rows
                 * @instance
                 */
                Rows.prototype.f64s = $util.newBuffer([]);

                /**
                 * Encodes the specified Rows message. Does not implicitly {@link fraynet.store.v1.Rows.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.Rows
                 * @static
                 * @param {fraynet.store.v1.Rows.$Properties} message Rows message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Rows.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.value != null && $Object.hasOwnProperty.call(message, "value"))
                        $root.fraynet.store.v1.Value.encode(message.value, writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                    if (message.f64s != null && $Object.hasOwnProperty.call(message, "f64s") && message.f64s.length)
                        writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.f64s);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Rows message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.Rows
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Rows & fraynet.store.v1.Rows.$Shape} Rows
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Rows.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.Rows();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                message.value = $root.fraynet.store.v1.Value.decode(reader, reader.size(), $undefined, _depth + 1, message.value);
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.f64s = value;
                                else
                                    delete message.f64s;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Rows;
            })();

            v1.Session = (function() {

                /**
                 * Properties of a Session.
                 * @typedef {Object} fraynet.store.v1.Session.$Properties
                 * @property {number|null} [entity] Session entity
                 * @property {string|null} [account] Session account
                 * @property {string|null} [session] Session session
                 * @property {number|null} [generation] Session generation
                 * @property {Uint8Array|null} [data] Session data
                 * @property {boolean|null} [isNew] Session isNew
                 * @property {fraynet.store.v1.File.$Properties|null} [file] Session file
                 * @property {string|null} [ledger] Session ledger
                 * @property {Uint8Array|null} [live] Session live
                 * @property {boolean|null} [isUnsaved] Session isUnsaved
                 * @property {string|null} [allowances] Session allowances
                 * @property {Array.<fraynet.store.v1.HeldMessage.$Properties>|null} [held] Session held
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Session.
                 * @memberof fraynet.store.v1
                 * @interface ISession
                 * @augments fraynet.store.v1.Session.$Properties
                 * @deprecated Use fraynet.store.v1.Session.$Properties instead.
                 */

                /**
                 * Shape of a Session.
                 * @typedef {fraynet.store.v1.Session.$Properties} fraynet.store.v1.Session.$Shape
                 */

                /**
                 * Constructs a new Session.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents a Session.
                 * @constructor
                 * @param {fraynet.store.v1.Session.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Session = function (properties) {
                    this.held = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Session entity.
                 * @member {number} entity
                 * @memberof fraynet.store.v1.Session
                 * @instance
                 */
                Session.prototype.entity = 0;

                /**
                 * Session account.
                 * @member {string} account
                 * @memberof fraynet.store.v1.Session
                 * @instance
                 */
                Session.prototype.account = "";

                /**
                 * Session session.
                 * @member {string} session
                 * @memberof fraynet.store.v1.Session
                 * @instance
                 */
                Session.prototype.session = "";

                /**
                 * Session generation.
                 * @member {number} generation
                 * @memberof fraynet.store.v1.Session
                 * @instance
                 */
                Session.prototype.generation = 0;

                /**
                 * Session data.
                 * @member {Uint8Array} data
                 * @memberof fraynet.store.v1.Session
                 * @instance
                 */
                Session.prototype.data = $util.newBuffer([]);

                /**
                 * Session isNew.
                 * @member {boolean} isNew
                 * @memberof fraynet.store.v1.Session
                 * @instance
                 */
                Session.prototype.isNew = false;

                /**
                 * Session file.
                 * @member {fraynet.store.v1.File.$Properties|null|undefined} file
                 * @memberof fraynet.store.v1.Session
                 * @instance
                 */
                Session.prototype.file = null;

                /**
                 * Session ledger.
                 * @member {string} ledger
                 * @memberof fraynet.store.v1.Session
                 * @instance
                 */
                Session.prototype.ledger = "";

                /**
                 * Session live.
                 * @member {Uint8Array} live
                 * @memberof fraynet.store.v1.Session
                 * @instance
                 */
                Session.prototype.live = $util.newBuffer([]);

                /**
                 * Session isUnsaved.
                 * @member {boolean} isUnsaved
                 * @memberof fraynet.store.v1.Session
                 * @instance
                 */
                Session.prototype.isUnsaved = false;

                /**
                 * Session allowances.
                 * @member {string} allowances
                 * @memberof fraynet.store.v1.Session
                 * @instance
                 */
                Session.prototype.allowances = "";

                /**
                 * Session held.
                 * @member {Array.<fraynet.store.v1.HeldMessage.$Properties>} held
                 * @memberof fraynet.store.v1.Session
                 * @instance
                 */
                Session.prototype.held = $util.emptyArray;

                /**
                 * Encodes the specified Session message. Does not implicitly {@link fraynet.store.v1.Session.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.Session
                 * @static
                 * @param {fraynet.store.v1.Session.$Properties} message Session message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Session.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.entity != null && $Object.hasOwnProperty.call(message, "entity") && !$Object.is(message.entity, 0))
                        writer.uint32(/* id 1, wireType 1 =*/9).double(message.entity);
                    if (message.account != null && $Object.hasOwnProperty.call(message, "account") && message.account !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.account);
                    if (message.session != null && $Object.hasOwnProperty.call(message, "session") && message.session !== "")
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.session);
                    if (message.generation != null && $Object.hasOwnProperty.call(message, "generation") && message.generation !== 0)
                        writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.generation);
                    if (message.data != null && $Object.hasOwnProperty.call(message, "data") && message.data.length)
                        writer.uint32(/* id 5, wireType 2 =*/42).bytes(message.data);
                    if (message.isNew != null && $Object.hasOwnProperty.call(message, "isNew") && message.isNew !== false)
                        writer.uint32(/* id 6, wireType 0 =*/48).bool(message.isNew);
                    if (message.file != null && $Object.hasOwnProperty.call(message, "file"))
                        $root.fraynet.store.v1.File.encode(message.file, writer.uint32(/* id 7, wireType 2 =*/58).fork(), _depth + 1).ldelim();
                    if (message.ledger != null && $Object.hasOwnProperty.call(message, "ledger") && message.ledger !== "")
                        writer.uint32(/* id 8, wireType 2 =*/66).string(message.ledger);
                    if (message.live != null && $Object.hasOwnProperty.call(message, "live") && message.live.length)
                        writer.uint32(/* id 9, wireType 2 =*/74).bytes(message.live);
                    if (message.isUnsaved != null && $Object.hasOwnProperty.call(message, "isUnsaved") && message.isUnsaved !== false)
                        writer.uint32(/* id 10, wireType 0 =*/80).bool(message.isUnsaved);
                    if (message.allowances != null && $Object.hasOwnProperty.call(message, "allowances") && message.allowances !== "")
                        writer.uint32(/* id 11, wireType 2 =*/90).string(message.allowances);
                    if (message.held != null && message.held.length)
                        for (let i = 0; i < message.held.length; ++i)
                            $root.fraynet.store.v1.HeldMessage.encode(message.held[i], writer.uint32(/* id 12, wireType 2 =*/98).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Session message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.Session
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Session & fraynet.store.v1.Session.$Shape} Session
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Session.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.Session();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.entity = value;
                                else
                                    delete message.entity;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.account = value;
                                else
                                    delete message.account;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.session = value;
                                else
                                    delete message.session;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.generation = value;
                                else
                                    delete message.generation;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.data = value;
                                else
                                    delete message.data;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isNew = value;
                                else
                                    delete message.isNew;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                message.file = $root.fraynet.store.v1.File.decode(reader, reader.size(), $undefined, _depth + 1, message.file);
                                continue;
                            }
                        case 8: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.ledger = value;
                                else
                                    delete message.ledger;
                                continue;
                            }
                        case 9: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.live = value;
                                else
                                    delete message.live;
                                continue;
                            }
                        case 10: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isUnsaved = value;
                                else
                                    delete message.isUnsaved;
                                continue;
                            }
                        case 11: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.allowances = value;
                                else
                                    delete message.allowances;
                                continue;
                            }
                        case 12: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.held && message.held.length))
                                    message.held = [];
                                message.held.push($root.fraynet.store.v1.HeldMessage.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Session;
            })();

            v1.HeldMessage = (function() {

                /**
                 * Properties of a HeldMessage.
                 * @typedef {Object} fraynet.store.v1.HeldMessage.$Properties
                 * @property {Uint8Array|null} [bytes] HeldMessage bytes
                 * @property {boolean|null} [unordered] HeldMessage unordered
                 * @property {number|null} [tick] HeldMessage tick
                 * @property {number|null} [command] HeldMessage command
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a HeldMessage.
                 * @memberof fraynet.store.v1
                 * @interface IHeldMessage
                 * @augments fraynet.store.v1.HeldMessage.$Properties
                 * @deprecated Use fraynet.store.v1.HeldMessage.$Properties instead.
                 */

                /**
                 * Shape of a HeldMessage.
                 * @typedef {fraynet.store.v1.HeldMessage.$Properties} fraynet.store.v1.HeldMessage.$Shape
                 */

                /**
                 * Constructs a new HeldMessage.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents a HeldMessage.
                 * @constructor
                 * @param {fraynet.store.v1.HeldMessage.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const HeldMessage = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * HeldMessage bytes.
                 * @member {Uint8Array} bytes
                 * @memberof fraynet.store.v1.HeldMessage
                 * @instance
                 */
                HeldMessage.prototype.bytes = $util.newBuffer([]);

                /**
                 * HeldMessage unordered.
                 * @member {boolean} unordered
                 * @memberof fraynet.store.v1.HeldMessage
                 * @instance
                 */
                HeldMessage.prototype.unordered = false;

                /**
                 * HeldMessage tick.
                 * @member {number} tick
                 * @memberof fraynet.store.v1.HeldMessage
                 * @instance
                 */
                HeldMessage.prototype.tick = 0;

                /**
                 * HeldMessage command.
                 * @member {number} command
                 * @memberof fraynet.store.v1.HeldMessage
                 * @instance
                 */
                HeldMessage.prototype.command = 0;

                /**
                 * Encodes the specified HeldMessage message. Does not implicitly {@link fraynet.store.v1.HeldMessage.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.HeldMessage
                 * @static
                 * @param {fraynet.store.v1.HeldMessage.$Properties} message HeldMessage message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                HeldMessage.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.bytes != null && $Object.hasOwnProperty.call(message, "bytes") && message.bytes.length)
                        writer.uint32(/* id 1, wireType 2 =*/10).bytes(message.bytes);
                    if (message.unordered != null && $Object.hasOwnProperty.call(message, "unordered") && message.unordered !== false)
                        writer.uint32(/* id 2, wireType 0 =*/16).bool(message.unordered);
                    if (message.tick != null && $Object.hasOwnProperty.call(message, "tick") && !$Object.is(message.tick, 0))
                        writer.uint32(/* id 3, wireType 1 =*/25).double(message.tick);
                    if (message.command != null && $Object.hasOwnProperty.call(message, "command") && !$Object.is(message.command, 0))
                        writer.uint32(/* id 4, wireType 1 =*/33).double(message.command);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a HeldMessage message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.HeldMessage
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.HeldMessage & fraynet.store.v1.HeldMessage.$Shape} HeldMessage
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                HeldMessage.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.HeldMessage();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.bytes = value;
                                else
                                    delete message.bytes;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.unordered = value;
                                else
                                    delete message.unordered;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.tick = value;
                                else
                                    delete message.tick;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.command = value;
                                else
                                    delete message.command;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return HeldMessage;
            })();

            v1.File = (function() {

                /**
                 * Properties of a File.
                 * @typedef {Object} fraynet.store.v1.File.$Properties
                 * @property {number|null} [stay] File stay
                 * @property {number|null} [serial] File serial
                 * @property {number|null} [era] File era
                 * @property {number|null} [revision] File revision
                 * @property {boolean|null} [isVerified] File isVerified
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a File.
                 * @memberof fraynet.store.v1
                 * @interface IFile
                 * @augments fraynet.store.v1.File.$Properties
                 * @deprecated Use fraynet.store.v1.File.$Properties instead.
                 */

                /**
                 * Shape of a File.
                 * @typedef {fraynet.store.v1.File.$Properties} fraynet.store.v1.File.$Shape
                 */

                /**
                 * Constructs a new File.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents a File.
                 * @constructor
                 * @param {fraynet.store.v1.File.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const File = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * File stay.
                 * @member {number} stay
                 * @memberof fraynet.store.v1.File
                 * @instance
                 */
                File.prototype.stay = 0;

                /**
                 * File serial.
                 * @member {number} serial
                 * @memberof fraynet.store.v1.File
                 * @instance
                 */
                File.prototype.serial = 0;

                /**
                 * File era.
                 * @member {number} era
                 * @memberof fraynet.store.v1.File
                 * @instance
                 */
                File.prototype.era = 0;

                /**
                 * File revision.
                 * @member {number} revision
                 * @memberof fraynet.store.v1.File
                 * @instance
                 */
                File.prototype.revision = 0;

                /**
                 * File isVerified.
                 * @member {boolean} isVerified
                 * @memberof fraynet.store.v1.File
                 * @instance
                 */
                File.prototype.isVerified = false;

                /**
                 * Encodes the specified File message. Does not implicitly {@link fraynet.store.v1.File.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.File
                 * @static
                 * @param {fraynet.store.v1.File.$Properties} message File message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                File.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.stay != null && $Object.hasOwnProperty.call(message, "stay") && !$Object.is(message.stay, 0))
                        writer.uint32(/* id 1, wireType 1 =*/9).double(message.stay);
                    if (message.era != null && $Object.hasOwnProperty.call(message, "era") && !$Object.is(message.era, 0))
                        writer.uint32(/* id 2, wireType 1 =*/17).double(message.era);
                    if (message.serial != null && $Object.hasOwnProperty.call(message, "serial") && !$Object.is(message.serial, 0))
                        writer.uint32(/* id 3, wireType 1 =*/25).double(message.serial);
                    if (message.revision != null && $Object.hasOwnProperty.call(message, "revision") && !$Object.is(message.revision, 0))
                        writer.uint32(/* id 4, wireType 1 =*/33).double(message.revision);
                    if (message.isVerified != null && $Object.hasOwnProperty.call(message, "isVerified") && message.isVerified !== false)
                        writer.uint32(/* id 5, wireType 0 =*/40).bool(message.isVerified);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a File message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.File
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.File & fraynet.store.v1.File.$Shape} File
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                File.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.File();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.stay = value;
                                else
                                    delete message.stay;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.serial = value;
                                else
                                    delete message.serial;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.era = value;
                                else
                                    delete message.era;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.revision = value;
                                else
                                    delete message.revision;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isVerified = value;
                                else
                                    delete message.isVerified;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return File;
            })();

            v1.Leaver = (function() {

                /**
                 * Properties of a Leaver.
                 * @typedef {Object} fraynet.store.v1.Leaver.$Properties
                 * @property {string|null} [record] Leaver record
                 * @property {fraynet.store.v1.File.$Properties|null} [file] Leaver file
                 * @property {number|null} [id] Leaver id
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Leaver.
                 * @memberof fraynet.store.v1
                 * @interface ILeaver
                 * @augments fraynet.store.v1.Leaver.$Properties
                 * @deprecated Use fraynet.store.v1.Leaver.$Properties instead.
                 */

                /**
                 * Shape of a Leaver.
                 * @typedef {fraynet.store.v1.Leaver.$Properties} fraynet.store.v1.Leaver.$Shape
                 */

                /**
                 * Constructs a new Leaver.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents a Leaver.
                 * @constructor
                 * @param {fraynet.store.v1.Leaver.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Leaver = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Leaver record.
                 * @member {string} record
                 * @memberof fraynet.store.v1.Leaver
                 * @instance
                 */
                Leaver.prototype.record = "";

                /**
                 * Leaver file.
                 * @member {fraynet.store.v1.File.$Properties|null|undefined} file
                 * @memberof fraynet.store.v1.Leaver
                 * @instance
                 */
                Leaver.prototype.file = null;

                /**
                 * Leaver id.
                 * @member {number} id
                 * @memberof fraynet.store.v1.Leaver
                 * @instance
                 */
                Leaver.prototype.id = 0;

                /**
                 * Encodes the specified Leaver message. Does not implicitly {@link fraynet.store.v1.Leaver.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.Leaver
                 * @static
                 * @param {fraynet.store.v1.Leaver.$Properties} message Leaver message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Leaver.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.record != null && $Object.hasOwnProperty.call(message, "record") && message.record !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.record);
                    if (message.file != null && $Object.hasOwnProperty.call(message, "file"))
                        $root.fraynet.store.v1.File.encode(message.file, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                    if (message.id != null && $Object.hasOwnProperty.call(message, "id") && !$Object.is(message.id, 0))
                        writer.uint32(/* id 3, wireType 1 =*/25).double(message.id);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Leaver message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.Leaver
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Leaver & fraynet.store.v1.Leaver.$Shape} Leaver
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Leaver.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.Leaver();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.record = value;
                                else
                                    delete message.record;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                message.file = $root.fraynet.store.v1.File.decode(reader, reader.size(), $undefined, _depth + 1, message.file);
                                continue;
                            }
                        case 3: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.id = value;
                                else
                                    delete message.id;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Leaver;
            })();

            v1.Task = (function() {

                /**
                 * Properties of a Task.
                 * @typedef {Object} fraynet.store.v1.Task.$Properties
                 * @property {number|null} [id] Task id
                 * @property {number|null} [entity] Task entity
                 * @property {number|null} [deadlineTick] Task deadlineTick
                 * @property {fraynet.store.v1.Value.$Properties|null} [value] Task value
                 * @property {string|null} [account] Task account
                 * @property {boolean|null} [isWaiting] Task isWaiting
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Task.
                 * @memberof fraynet.store.v1
                 * @interface ITask
                 * @augments fraynet.store.v1.Task.$Properties
                 * @deprecated Use fraynet.store.v1.Task.$Properties instead.
                 */

                /**
                 * Shape of a Task.
                 * @typedef {fraynet.store.v1.Task.$Properties} fraynet.store.v1.Task.$Shape
                 */

                /**
                 * Constructs a new Task.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents a Task.
                 * @constructor
                 * @param {fraynet.store.v1.Task.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Task = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Task id.
                 * @member {number} id
                 * @memberof fraynet.store.v1.Task
                 * @instance
                 */
                Task.prototype.id = 0;

                /**
                 * Task entity.
                 * @member {number} entity
                 * @memberof fraynet.store.v1.Task
                 * @instance
                 */
                Task.prototype.entity = 0;

                /**
                 * Task deadlineTick.
                 * @member {number} deadlineTick
                 * @memberof fraynet.store.v1.Task
                 * @instance
                 */
                Task.prototype.deadlineTick = 0;

                /**
                 * Task value.
                 * @member {fraynet.store.v1.Value.$Properties|null|undefined} value
                 * @memberof fraynet.store.v1.Task
                 * @instance
                 */
                Task.prototype.value = null;

                /**
                 * Task account.
                 * @member {string} account
                 * @memberof fraynet.store.v1.Task
                 * @instance
                 */
                Task.prototype.account = "";

                /**
                 * Task isWaiting.
                 * @member {boolean} isWaiting
                 * @memberof fraynet.store.v1.Task
                 * @instance
                 */
                Task.prototype.isWaiting = false;

                /**
                 * Encodes the specified Task message. Does not implicitly {@link fraynet.store.v1.Task.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.Task
                 * @static
                 * @param {fraynet.store.v1.Task.$Properties} message Task message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Task.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.id != null && $Object.hasOwnProperty.call(message, "id") && !$Object.is(message.id, 0))
                        writer.uint32(/* id 1, wireType 1 =*/9).double(message.id);
                    if (message.entity != null && $Object.hasOwnProperty.call(message, "entity") && !$Object.is(message.entity, 0))
                        writer.uint32(/* id 2, wireType 1 =*/17).double(message.entity);
                    if (message.deadlineTick != null && $Object.hasOwnProperty.call(message, "deadlineTick") && !$Object.is(message.deadlineTick, 0))
                        writer.uint32(/* id 3, wireType 1 =*/25).double(message.deadlineTick);
                    if (message.value != null && $Object.hasOwnProperty.call(message, "value"))
                        $root.fraynet.store.v1.Value.encode(message.value, writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                    if (message.account != null && $Object.hasOwnProperty.call(message, "account") && message.account !== "")
                        writer.uint32(/* id 5, wireType 2 =*/42).string(message.account);
                    if (message.isWaiting != null && $Object.hasOwnProperty.call(message, "isWaiting") && message.isWaiting !== false)
                        writer.uint32(/* id 6, wireType 0 =*/48).bool(message.isWaiting);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Task message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.Task
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Task & fraynet.store.v1.Task.$Shape} Task
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Task.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.Task();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.id = value;
                                else
                                    delete message.id;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.entity = value;
                                else
                                    delete message.entity;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.deadlineTick = value;
                                else
                                    delete message.deadlineTick;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                message.value = $root.fraynet.store.v1.Value.decode(reader, reader.size(), $undefined, _depth + 1, message.value);
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.account = value;
                                else
                                    delete message.account;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isWaiting = value;
                                else
                                    delete message.isWaiting;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Task;
            })();

            v1.Departure = (function() {

                /**
                 * Properties of a Departure.
                 * @typedef {Object} fraynet.store.v1.Departure.$Properties
                 * @property {number|null} [region] Departure region
                 * @property {number|null} [tick] Departure tick
                 * @property {Uint8Array|null} [parcel] Departure parcel
                 * @property {number|null} [position] Departure position
                 * @property {Array.<number>|null} [entities] Departure entities
                 * @property {Array.<string>|null} [accounts] Departure accounts
                 * @property {Array.<number>|null} [loginEpochs] Departure loginEpochs
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Departure.
                 * @memberof fraynet.store.v1
                 * @interface IDeparture
                 * @augments fraynet.store.v1.Departure.$Properties
                 * @deprecated Use fraynet.store.v1.Departure.$Properties instead.
                 */

                /**
                 * Shape of a Departure.
                 * @typedef {fraynet.store.v1.Departure.$Properties} fraynet.store.v1.Departure.$Shape
                 */

                /**
                 * Constructs a new Departure.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents a Departure.
                 * @constructor
                 * @param {fraynet.store.v1.Departure.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Departure = function (properties) {
                    this.entities = [];
                    this.accounts = [];
                    this.loginEpochs = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Departure region.
                 * @member {number} region
                 * @memberof fraynet.store.v1.Departure
                 * @instance
                 */
                Departure.prototype.region = 0;

                /**
                 * Departure tick.
                 * @member {number} tick
                 * @memberof fraynet.store.v1.Departure
                 * @instance
                 */
                Departure.prototype.tick = 0;

                /**
                 * Departure parcel.
                 * @member {Uint8Array} parcel
                 * @memberof fraynet.store.v1.Departure
                 * @instance
                 */
                Departure.prototype.parcel = $util.newBuffer([]);

                /**
                 * Departure position.
                 * @member {number} position
                 * @memberof fraynet.store.v1.Departure
                 * @instance
                 */
                Departure.prototype.position = 0;

                /**
                 * Departure entities.
                 * @member {Array.<number>} entities
                 * @memberof fraynet.store.v1.Departure
                 * @instance
                 */
                Departure.prototype.entities = $util.emptyArray;

                /**
                 * Departure accounts.
                 * @member {Array.<string>} accounts
                 * @memberof fraynet.store.v1.Departure
                 * @instance
                 */
                Departure.prototype.accounts = $util.emptyArray;

                /**
                 * Departure loginEpochs.
                 * @member {Array.<number>} loginEpochs
                 * @memberof fraynet.store.v1.Departure
                 * @instance
                 */
                Departure.prototype.loginEpochs = $util.emptyArray;

                /**
                 * Encodes the specified Departure message. Does not implicitly {@link fraynet.store.v1.Departure.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.Departure
                 * @static
                 * @param {fraynet.store.v1.Departure.$Properties} message Departure message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Departure.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.region != null && $Object.hasOwnProperty.call(message, "region") && message.region !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.region);
                    if (message.tick != null && $Object.hasOwnProperty.call(message, "tick") && !$Object.is(message.tick, 0))
                        writer.uint32(/* id 2, wireType 1 =*/17).double(message.tick);
                    if (message.parcel != null && $Object.hasOwnProperty.call(message, "parcel") && message.parcel.length)
                        writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.parcel);
                    if (message.position != null && $Object.hasOwnProperty.call(message, "position") && !$Object.is(message.position, 0))
                        writer.uint32(/* id 4, wireType 1 =*/33).double(message.position);
                    if (message.entities != null && message.entities.length)
                        writer.uint32(/* id 5, wireType 2 =*/42).doubles(message.entities);
                    if (message.accounts != null && message.accounts.length)
                        for (let i = 0; i < message.accounts.length; ++i)
                            writer.uint32(/* id 6, wireType 2 =*/50).string(message.accounts[i]);
                    if (message.loginEpochs != null && message.loginEpochs.length)
                        writer.uint32(/* id 7, wireType 2 =*/58).doubles(message.loginEpochs);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Departure message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.Departure
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Departure & fraynet.store.v1.Departure.$Shape} Departure
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Departure.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.Departure();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.region = value;
                                else
                                    delete message.region;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.tick = value;
                                else
                                    delete message.tick;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.parcel = value;
                                else
                                    delete message.parcel;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.position = value;
                                else
                                    delete message.position;
                                continue;
                            }
                        case 5: {
                                if (wireType === 2) {
                                    if (!(message.entities && message.entities.length))
                                        message.entities = [];
                                    reader.doubles(message.entities);
                                    continue;
                                }
                                if (wireType !== 1)
                                    break;
                                if (!(message.entities && message.entities.length))
                                    message.entities = [];
                                message.entities.push(reader.double());
                                continue;
                            }
                        case 6: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.accounts && message.accounts.length))
                                    message.accounts = [];
                                message.accounts.push(reader.stringVerify());
                                continue;
                            }
                        case 7: {
                                if (wireType === 2) {
                                    if (!(message.loginEpochs && message.loginEpochs.length))
                                        message.loginEpochs = [];
                                    reader.doubles(message.loginEpochs);
                                    continue;
                                }
                                if (wireType !== 1)
                                    break;
                                if (!(message.loginEpochs && message.loginEpochs.length))
                                    message.loginEpochs = [];
                                message.loginEpochs.push(reader.double());
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Departure;
            })();

            v1.Channel = (function() {

                /**
                 * Properties of a Channel.
                 * @typedef {Object} fraynet.store.v1.Channel.$Properties
                 * @property {number|null} [region] Channel region
                 * @property {number|null} [incarnation] Channel incarnation
                 * @property {Uint8Array|null} [slice] Channel slice
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Channel.
                 * @memberof fraynet.store.v1
                 * @interface IChannel
                 * @augments fraynet.store.v1.Channel.$Properties
                 * @deprecated Use fraynet.store.v1.Channel.$Properties instead.
                 */

                /**
                 * Shape of a Channel.
                 * @typedef {fraynet.store.v1.Channel.$Properties} fraynet.store.v1.Channel.$Shape
                 */

                /**
                 * Constructs a new Channel.
                 * @memberof fraynet.store.v1
                 * @classdesc Represents a Channel.
                 * @constructor
                 * @param {fraynet.store.v1.Channel.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Channel = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Channel region.
                 * @member {number} region
                 * @memberof fraynet.store.v1.Channel
                 * @instance
                 */
                Channel.prototype.region = 0;

                /**
                 * Channel incarnation.
                 * @member {number} incarnation
                 * @memberof fraynet.store.v1.Channel
                 * @instance
                 */
                Channel.prototype.incarnation = 0;

                /**
                 * Channel slice.
                 * @member {Uint8Array} slice
                 * @memberof fraynet.store.v1.Channel
                 * @instance
                 */
                Channel.prototype.slice = $util.newBuffer([]);

                /**
                 * Encodes the specified Channel message. Does not implicitly {@link fraynet.store.v1.Channel.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.store.v1.Channel
                 * @static
                 * @param {fraynet.store.v1.Channel.$Properties} message Channel message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Channel.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.region != null && $Object.hasOwnProperty.call(message, "region") && message.region !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.region);
                    if (message.incarnation != null && $Object.hasOwnProperty.call(message, "incarnation") && message.incarnation !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.incarnation);
                    if (message.slice != null && $Object.hasOwnProperty.call(message, "slice") && message.slice.length)
                        writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.slice);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Channel message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.store.v1.Channel
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.store.v1.Channel & fraynet.store.v1.Channel.$Shape} Channel
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Channel.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.store.v1.Channel();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.region = value;
                                else
                                    delete message.region;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.incarnation = value;
                                else
                                    delete message.incarnation;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.slice = value;
                                else
                                    delete message.slice;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Channel;
            })();

            return v1;
        })();

        return store;
    })();

    return fraynet;
})();

export {
  $root as default
};
