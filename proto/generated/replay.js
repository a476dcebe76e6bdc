/*eslint-disable block-scoped-var, id-length, no-control-regex, no-magic-numbers, no-mixed-operators, no-prototype-builtins, no-redeclare, no-shadow, no-var, sort-vars, default-case, jsdoc/require-param*/
import $protobuf from "protobufjs/minimal.js";

// Common aliases
const $Reader = $protobuf.Reader, $Writer = $protobuf.Writer, $util = $protobuf.util;
const $Object = $util.global.Object, $undefined = $util.global.undefined, $Error = $util.global.Error, $RangeError = $util.global.RangeError;

// Exported root namespace
const $root = $protobuf.roots["fraynet/replay/v1/replay.proto"] || ($protobuf.roots["fraynet/replay/v1/replay.proto"] = {});

export const fraynet = $root.fraynet = (() => {

    /**
     * Namespace fraynet.
     * @exports fraynet
     * @namespace
     */
    const fraynet = {};

    fraynet.replay = (function() {

        /**
         * Namespace replay.
         * @memberof fraynet
         * @namespace
         */
        const replay = {};

        replay.v1 = (function() {

            /**
             * Namespace v1.
             * @memberof fraynet.replay
             * @namespace
             */
            const v1 = {};

            v1.Head = (function() {

                /**
                 * Properties of a Head.
                 * @typedef {Object} fraynet.replay.v1.Head.$Properties
                 * @property {number|null} [region] Head region
                 * @property {number|null} [epoch] Head epoch
                 * @property {string|null} [zone] Head zone
                 * @property {number|null} [unixMs] Head unixMs
                 * @property {string|null} [game] Head game
                 * @property {string|null} [schemaHash] Head schemaHash
                 * @property {boolean|null} [continues] Head continues
                 * @property {fraynet.replay.v1.Room.$Properties|null} [room] Head room
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Head.
                 * @memberof fraynet.replay.v1
                 * @interface IHead
                 * @augments fraynet.replay.v1.Head.$Properties
                 * @deprecated Use fraynet.replay.v1.Head.$Properties instead.
                 */

                /**
                 * Shape of a Head.
                 * @typedef {fraynet.replay.v1.Head.$Properties} fraynet.replay.v1.Head.$Shape
                 */

                /**
                 * Constructs a new Head.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Head.
                 * @constructor
                 * @param {fraynet.replay.v1.Head.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Head = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Head region.
                 * @member {number} region
                 * @memberof fraynet.replay.v1.Head
                 * @instance
                 */
                Head.prototype.region = 0;

                /**
                 * Head epoch.
                 * @member {number} epoch
                 * @memberof fraynet.replay.v1.Head
                 * @instance
                 */
                Head.prototype.epoch = 0;

                /**
                 * Head zone.
                 * @member {string} zone
                 * @memberof fraynet.replay.v1.Head
                 * @instance
                 */
                Head.prototype.zone = "";

                /**
                 * Head unixMs.
                 * @member {number} unixMs
                 * @memberof fraynet.replay.v1.Head
                 * @instance
                 */
                Head.prototype.unixMs = 0;

                /**
                 * Head game.
                 * @member {string} game
                 * @memberof fraynet.replay.v1.Head
                 * @instance
                 */
                Head.prototype.game = "";

                /**
                 * Head schemaHash.
                 * @member {string} schemaHash
                 * @memberof fraynet.replay.v1.Head
                 * @instance
                 */
                Head.prototype.schemaHash = "";

                /**
                 * Head continues.
                 * @member {boolean} continues
                 * @memberof fraynet.replay.v1.Head
                 * @instance
                 */
                Head.prototype.continues = false;

                /**
                 * Head room.
                 * @member {fraynet.replay.v1.Room.$Properties|null|undefined} room
                 * @memberof fraynet.replay.v1.Head
                 * @instance
                 */
                Head.prototype.room = null;

                /**
                 * Encodes the specified Head message. Does not implicitly {@link fraynet.replay.v1.Head.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Head
                 * @static
                 * @param {fraynet.replay.v1.Head.$Properties} message Head message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Head.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.region != null && $Object.hasOwnProperty.call(message, "region") && message.region !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.region);
                    if (message.epoch != null && $Object.hasOwnProperty.call(message, "epoch") && message.epoch !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.epoch);
                    if (message.zone != null && $Object.hasOwnProperty.call(message, "zone") && message.zone !== "")
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.zone);
                    if (message.unixMs != null && $Object.hasOwnProperty.call(message, "unixMs") && !$Object.is(message.unixMs, 0))
                        writer.uint32(/* id 4, wireType 1 =*/33).double(message.unixMs);
                    if (message.game != null && $Object.hasOwnProperty.call(message, "game") && message.game !== "")
                        writer.uint32(/* id 5, wireType 2 =*/42).string(message.game);
                    if (message.schemaHash != null && $Object.hasOwnProperty.call(message, "schemaHash") && message.schemaHash !== "")
                        writer.uint32(/* id 6, wireType 2 =*/50).string(message.schemaHash);
                    if (message.continues != null && $Object.hasOwnProperty.call(message, "continues") && message.continues !== false)
                        writer.uint32(/* id 7, wireType 0 =*/56).bool(message.continues);
                    if (message.room != null && $Object.hasOwnProperty.call(message, "room"))
                        $root.fraynet.replay.v1.Room.encode(message.room, writer.uint32(/* id 8, wireType 2 =*/66).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Head message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Head
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Head & fraynet.replay.v1.Head.$Shape} Head
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Head.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.Head();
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
                                    message.epoch = value;
                                else
                                    delete message.epoch;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.zone = value;
                                else
                                    delete message.zone;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.unixMs = value;
                                else
                                    delete message.unixMs;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.game = value;
                                else
                                    delete message.game;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.schemaHash = value;
                                else
                                    delete message.schemaHash;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.continues = value;
                                else
                                    delete message.continues;
                                continue;
                            }
                        case 8: {
                                if (wireType !== 2)
                                    break;
                                message.room = $root.fraynet.replay.v1.Room.decode(reader, reader.size(), $undefined, _depth + 1, message.room);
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

                return Head;
            })();

            v1.Room = (function() {

                /**
                 * Properties of a Room.
                 * @typedef {Object} fraynet.replay.v1.Room.$Properties
                 * @property {string|null} [id] Room id
                 * @property {string|null} [mode] Room mode
                 * @property {string|null} [settings] Room settings
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Room.
                 * @memberof fraynet.replay.v1
                 * @interface IRoom
                 * @augments fraynet.replay.v1.Room.$Properties
                 * @deprecated Use fraynet.replay.v1.Room.$Properties instead.
                 */

                /**
                 * Shape of a Room.
                 * @typedef {fraynet.replay.v1.Room.$Properties} fraynet.replay.v1.Room.$Shape
                 */

                /**
                 * Constructs a new Room.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Room.
                 * @constructor
                 * @param {fraynet.replay.v1.Room.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Room = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Room id.
                 * @member {string} id
                 * @memberof fraynet.replay.v1.Room
                 * @instance
                 */
                Room.prototype.id = "";

                /**
                 * Room mode.
                 * @member {string} mode
                 * @memberof fraynet.replay.v1.Room
                 * @instance
                 */
                Room.prototype.mode = "";

                /**
                 * Room settings.
                 * @member {string} settings
                 * @memberof fraynet.replay.v1.Room
                 * @instance
                 */
                Room.prototype.settings = "";

                /**
                 * Encodes the specified Room message. Does not implicitly {@link fraynet.replay.v1.Room.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Room
                 * @static
                 * @param {fraynet.replay.v1.Room.$Properties} message Room message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Room.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.id);
                    if (message.mode != null && $Object.hasOwnProperty.call(message, "mode") && message.mode !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.mode);
                    if (message.settings != null && $Object.hasOwnProperty.call(message, "settings") && message.settings !== "")
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.settings);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Room message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Room
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Room & fraynet.replay.v1.Room.$Shape} Room
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Room.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.Room();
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
                                    message.id = value;
                                else
                                    delete message.id;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.mode = value;
                                else
                                    delete message.mode;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.settings = value;
                                else
                                    delete message.settings;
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

                return Room;
            })();

            v1.RoomKeyframe = (function() {

                /**
                 * Properties of a RoomKeyframe.
                 * @typedef {Object} fraynet.replay.v1.RoomKeyframe.$Properties
                 * @property {Uint8Array|null} [snapshot] RoomKeyframe snapshot
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a RoomKeyframe.
                 * @memberof fraynet.replay.v1
                 * @interface IRoomKeyframe
                 * @augments fraynet.replay.v1.RoomKeyframe.$Properties
                 * @deprecated Use fraynet.replay.v1.RoomKeyframe.$Properties instead.
                 */

                /**
                 * Shape of a RoomKeyframe.
                 * @typedef {fraynet.replay.v1.RoomKeyframe.$Properties} fraynet.replay.v1.RoomKeyframe.$Shape
                 */

                /**
                 * Constructs a new RoomKeyframe.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a RoomKeyframe.
                 * @constructor
                 * @param {fraynet.replay.v1.RoomKeyframe.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const RoomKeyframe = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * RoomKeyframe snapshot.
                 * @member {Uint8Array} snapshot
                 * @memberof fraynet.replay.v1.RoomKeyframe
                 * @instance
                 */
                RoomKeyframe.prototype.snapshot = $util.newBuffer([]);

                /**
                 * Encodes the specified RoomKeyframe message. Does not implicitly {@link fraynet.replay.v1.RoomKeyframe.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.RoomKeyframe
                 * @static
                 * @param {fraynet.replay.v1.RoomKeyframe.$Properties} message RoomKeyframe message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                RoomKeyframe.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.snapshot != null && $Object.hasOwnProperty.call(message, "snapshot") && message.snapshot.length)
                        writer.uint32(/* id 1, wireType 2 =*/10).bytes(message.snapshot);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a RoomKeyframe message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.RoomKeyframe
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.RoomKeyframe & fraynet.replay.v1.RoomKeyframe.$Shape} RoomKeyframe
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                RoomKeyframe.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.RoomKeyframe();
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
                                    message.snapshot = value;
                                else
                                    delete message.snapshot;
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

                return RoomKeyframe;
            })();

            v1.RoomTicks = (function() {

                /**
                 * Properties of a RoomTicks.
                 * @typedef {Object} fraynet.replay.v1.RoomTicks.$Properties
                 * @property {Uint8Array|null} [rows] RoomTicks rows
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a RoomTicks.
                 * @memberof fraynet.replay.v1
                 * @interface IRoomTicks
                 * @augments fraynet.replay.v1.RoomTicks.$Properties
                 * @deprecated Use fraynet.replay.v1.RoomTicks.$Properties instead.
                 */

                /**
                 * Shape of a RoomTicks.
                 * @typedef {fraynet.replay.v1.RoomTicks.$Properties} fraynet.replay.v1.RoomTicks.$Shape
                 */

                /**
                 * Constructs a new RoomTicks.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a RoomTicks.
                 * @constructor
                 * @param {fraynet.replay.v1.RoomTicks.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const RoomTicks = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * RoomTicks rows.
                 * @member {Uint8Array} rows
                 * @memberof fraynet.replay.v1.RoomTicks
                 * @instance
                 */
                RoomTicks.prototype.rows = $util.newBuffer([]);

                /**
                 * Encodes the specified RoomTicks message. Does not implicitly {@link fraynet.replay.v1.RoomTicks.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.RoomTicks
                 * @static
                 * @param {fraynet.replay.v1.RoomTicks.$Properties} message RoomTicks message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                RoomTicks.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.rows != null && $Object.hasOwnProperty.call(message, "rows") && message.rows.length)
                        writer.uint32(/* id 1, wireType 2 =*/10).bytes(message.rows);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a RoomTicks message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.RoomTicks
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.RoomTicks & fraynet.replay.v1.RoomTicks.$Shape} RoomTicks
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                RoomTicks.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.RoomTicks();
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
                                    message.rows = value;
                                else
                                    delete message.rows;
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

                return RoomTicks;
            })();

            v1.Keyframe = (function() {

                /**
                 * Properties of a Keyframe.
                 * @typedef {Object} fraynet.replay.v1.Keyframe.$Properties
                 * @property {Uint8Array|null} [checkpoint] Keyframe checkpoint
                 * @property {string|null} [policy] Keyframe policy
                 * @property {Array.<fraynet.replay.v1.GhostList.$Properties>|null} [ghosts] Keyframe ghosts
                 * @property {Array.<fraynet.replay.v1.SessionNotes.$Properties>|null} [sessions] Keyframe sessions
                 * @property {Array.<number>|null} [waiting] Keyframe waiting
                 * @property {Array.<number>|null} [lostTasks] Keyframe lostTasks
                 * @property {Array.<number>|null} [hidden] Keyframe hidden
                 * @property {Array.<number>|null} [hiddenVisibleTo] Keyframe hiddenVisibleTo
                 * @property {Array.<number>|null} [historyTicks] Keyframe historyTicks
                 * @property {Array.<number>|null} [historyMovesM] Keyframe historyMovesM
                 * @property {Uint8Array|null} [historyRows] Keyframe historyRows
                 * @property {fraynet.replay.v1.Conditions.$Properties|null} [conditions] Keyframe conditions
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Keyframe.
                 * @memberof fraynet.replay.v1
                 * @interface IKeyframe
                 * @augments fraynet.replay.v1.Keyframe.$Properties
                 * @deprecated Use fraynet.replay.v1.Keyframe.$Properties instead.
                 */

                /**
                 * Shape of a Keyframe.
                 * @typedef {fraynet.replay.v1.Keyframe.$Properties} fraynet.replay.v1.Keyframe.$Shape
                 */

                /**
                 * Constructs a new Keyframe.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Keyframe.
                 * @constructor
                 * @param {fraynet.replay.v1.Keyframe.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Keyframe = function (properties) {
                    this.ghosts = [];
                    this.sessions = [];
                    this.waiting = [];
                    this.lostTasks = [];
                    this.hidden = [];
                    this.hiddenVisibleTo = [];
                    this.historyTicks = [];
                    this.historyMovesM = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Keyframe checkpoint.
                 * @member {Uint8Array} checkpoint
                 * @memberof fraynet.replay.v1.Keyframe
                 * @instance
                 */
                Keyframe.prototype.checkpoint = $util.newBuffer([]);

                /**
                 * Keyframe policy.
                 * @member {string} policy
                 * @memberof fraynet.replay.v1.Keyframe
                 * @instance
                 */
                Keyframe.prototype.policy = "";

                /**
                 * Keyframe ghosts.
                 * @member {Array.<fraynet.replay.v1.GhostList.$Properties>} ghosts
                 * @memberof fraynet.replay.v1.Keyframe
                 * @instance
                 */
                Keyframe.prototype.ghosts = $util.emptyArray;

                /**
                 * Keyframe sessions.
                 * @member {Array.<fraynet.replay.v1.SessionNotes.$Properties>} sessions
                 * @memberof fraynet.replay.v1.Keyframe
                 * @instance
                 */
                Keyframe.prototype.sessions = $util.emptyArray;

                /**
                 * Keyframe waiting.
                 * @member {Array.<number>} waiting
                 * @memberof fraynet.replay.v1.Keyframe
                 * @instance
                 */
                Keyframe.prototype.waiting = $util.emptyArray;

                /**
                 * Keyframe lostTasks.
                 * @member {Array.<number>} lostTasks
                 * @memberof fraynet.replay.v1.Keyframe
                 * @instance
                 */
                Keyframe.prototype.lostTasks = $util.emptyArray;

                /**
                 * Keyframe hidden.
                 * @member {Array.<number>} hidden
                 * @memberof fraynet.replay.v1.Keyframe
                 * @instance
                 */
                Keyframe.prototype.hidden = $util.emptyArray;

                /**
                 * Keyframe hiddenVisibleTo.
                 * @member {Array.<number>} hiddenVisibleTo
                 * @memberof fraynet.replay.v1.Keyframe
                 * @instance
                 */
                Keyframe.prototype.hiddenVisibleTo = $util.emptyArray;

                /**
                 * Keyframe historyTicks.
                 * @member {Array.<number>} historyTicks
                 * @memberof fraynet.replay.v1.Keyframe
                 * @instance
                 */
                Keyframe.prototype.historyTicks = $util.emptyArray;

                /**
                 * Keyframe historyMovesM.
                 * @member {Array.<number>} historyMovesM
                 * @memberof fraynet.replay.v1.Keyframe
                 * @instance
                 */
                Keyframe.prototype.historyMovesM = $util.emptyArray;

                /**
                 * Keyframe historyRows.
                 * @member {Uint8Array} historyRows
                 * @memberof fraynet.replay.v1.Keyframe
                 * @instance
                 */
                Keyframe.prototype.historyRows = $util.newBuffer([]);

                /**
                 * Keyframe conditions.
                 * @member {fraynet.replay.v1.Conditions.$Properties|null|undefined} conditions
                 * @memberof fraynet.replay.v1.Keyframe
                 * @instance
                 */
                Keyframe.prototype.conditions = null;

                /**
                 * Encodes the specified Keyframe message. Does not implicitly {@link fraynet.replay.v1.Keyframe.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Keyframe
                 * @static
                 * @param {fraynet.replay.v1.Keyframe.$Properties} message Keyframe message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Keyframe.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.checkpoint != null && $Object.hasOwnProperty.call(message, "checkpoint") && message.checkpoint.length)
                        writer.uint32(/* id 1, wireType 2 =*/10).bytes(message.checkpoint);
                    if (message.policy != null && $Object.hasOwnProperty.call(message, "policy") && message.policy !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.policy);
                    if (message.ghosts != null && message.ghosts.length)
                        for (let i = 0; i < message.ghosts.length; ++i)
                            $root.fraynet.replay.v1.GhostList.encode(message.ghosts[i], writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                    if (message.sessions != null && message.sessions.length)
                        for (let i = 0; i < message.sessions.length; ++i)
                            $root.fraynet.replay.v1.SessionNotes.encode(message.sessions[i], writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                    if (message.waiting != null && message.waiting.length)
                        writer.uint32(/* id 5, wireType 2 =*/42).doubles(message.waiting);
                    if (message.lostTasks != null && message.lostTasks.length)
                        writer.uint32(/* id 6, wireType 2 =*/50).doubles(message.lostTasks);
                    if (message.hidden != null && message.hidden.length)
                        writer.uint32(/* id 7, wireType 2 =*/58).doubles(message.hidden);
                    if (message.hiddenVisibleTo != null && message.hiddenVisibleTo.length)
                        writer.uint32(/* id 8, wireType 2 =*/66).sint32s(message.hiddenVisibleTo);
                    if (message.historyTicks != null && message.historyTicks.length)
                        writer.uint32(/* id 9, wireType 2 =*/74).doubles(message.historyTicks);
                    if (message.historyMovesM != null && message.historyMovesM.length)
                        writer.uint32(/* id 10, wireType 2 =*/82).doubles(message.historyMovesM);
                    if (message.historyRows != null && $Object.hasOwnProperty.call(message, "historyRows") && message.historyRows.length)
                        writer.uint32(/* id 11, wireType 2 =*/90).bytes(message.historyRows);
                    if (message.conditions != null && $Object.hasOwnProperty.call(message, "conditions"))
                        $root.fraynet.replay.v1.Conditions.encode(message.conditions, writer.uint32(/* id 12, wireType 2 =*/98).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Keyframe message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Keyframe
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Keyframe & fraynet.replay.v1.Keyframe.$Shape} Keyframe
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Keyframe.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.Keyframe();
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
                                    message.checkpoint = value;
                                else
                                    delete message.checkpoint;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.policy = value;
                                else
                                    delete message.policy;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.ghosts && message.ghosts.length))
                                    message.ghosts = [];
                                message.ghosts.push($root.fraynet.replay.v1.GhostList.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.sessions && message.sessions.length))
                                    message.sessions = [];
                                message.sessions.push($root.fraynet.replay.v1.SessionNotes.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 5: {
                                if (wireType === 2) {
                                    if (!(message.waiting && message.waiting.length))
                                        message.waiting = [];
                                    reader.doubles(message.waiting);
                                    continue;
                                }
                                if (wireType !== 1)
                                    break;
                                if (!(message.waiting && message.waiting.length))
                                    message.waiting = [];
                                message.waiting.push(reader.double());
                                continue;
                            }
                        case 6: {
                                if (wireType === 2) {
                                    if (!(message.lostTasks && message.lostTasks.length))
                                        message.lostTasks = [];
                                    reader.doubles(message.lostTasks);
                                    continue;
                                }
                                if (wireType !== 1)
                                    break;
                                if (!(message.lostTasks && message.lostTasks.length))
                                    message.lostTasks = [];
                                message.lostTasks.push(reader.double());
                                continue;
                            }
                        case 7: {
                                if (wireType === 2) {
                                    if (!(message.hidden && message.hidden.length))
                                        message.hidden = [];
                                    reader.doubles(message.hidden);
                                    continue;
                                }
                                if (wireType !== 1)
                                    break;
                                if (!(message.hidden && message.hidden.length))
                                    message.hidden = [];
                                message.hidden.push(reader.double());
                                continue;
                            }
                        case 8: {
                                if (wireType === 2) {
                                    if (!(message.hiddenVisibleTo && message.hiddenVisibleTo.length))
                                        message.hiddenVisibleTo = [];
                                    reader.sint32s(message.hiddenVisibleTo);
                                    continue;
                                }
                                if (wireType !== 0)
                                    break;
                                if (!(message.hiddenVisibleTo && message.hiddenVisibleTo.length))
                                    message.hiddenVisibleTo = [];
                                message.hiddenVisibleTo.push(reader.sint32());
                                continue;
                            }
                        case 9: {
                                if (wireType === 2) {
                                    if (!(message.historyTicks && message.historyTicks.length))
                                        message.historyTicks = [];
                                    reader.doubles(message.historyTicks);
                                    continue;
                                }
                                if (wireType !== 1)
                                    break;
                                if (!(message.historyTicks && message.historyTicks.length))
                                    message.historyTicks = [];
                                message.historyTicks.push(reader.double());
                                continue;
                            }
                        case 10: {
                                if (wireType === 2) {
                                    if (!(message.historyMovesM && message.historyMovesM.length))
                                        message.historyMovesM = [];
                                    reader.doubles(message.historyMovesM);
                                    continue;
                                }
                                if (wireType !== 1)
                                    break;
                                if (!(message.historyMovesM && message.historyMovesM.length))
                                    message.historyMovesM = [];
                                message.historyMovesM.push(reader.double());
                                continue;
                            }
                        case 11: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.historyRows = value;
                                else
                                    delete message.historyRows;
                                continue;
                            }
                        case 12: {
                                if (wireType !== 2)
                                    break;
                                message.conditions = $root.fraynet.replay.v1.Conditions.decode(reader, reader.size(), $undefined, _depth + 1, message.conditions);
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

                return Keyframe;
            })();

            v1.SessionNotes = (function() {

                /**
                 * Properties of a SessionNotes.
                 * @typedef {Object} fraynet.replay.v1.SessionNotes.$Properties
                 * @property {number|null} [entity] SessionNotes entity
                 * @property {string|null} [link] SessionNotes link
                 * @property {number|null} [groups] SessionNotes groups
                 * @property {Array.<number>|null} [promoted] SessionNotes promoted
                 * @property {number|null} [lagTicks] SessionNotes lagTicks
                 * @property {number|null} [ack] SessionNotes ack
                 * @property {boolean|null} [isAiming] SessionNotes isAiming
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a SessionNotes.
                 * @memberof fraynet.replay.v1
                 * @interface ISessionNotes
                 * @augments fraynet.replay.v1.SessionNotes.$Properties
                 * @deprecated Use fraynet.replay.v1.SessionNotes.$Properties instead.
                 */

                /**
                 * Shape of a SessionNotes.
                 * @typedef {fraynet.replay.v1.SessionNotes.$Properties} fraynet.replay.v1.SessionNotes.$Shape
                 */

                /**
                 * Constructs a new SessionNotes.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a SessionNotes.
                 * @constructor
                 * @param {fraynet.replay.v1.SessionNotes.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const SessionNotes = function (properties) {
                    this.promoted = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * SessionNotes entity.
                 * @member {number} entity
                 * @memberof fraynet.replay.v1.SessionNotes
                 * @instance
                 */
                SessionNotes.prototype.entity = 0;

                /**
                 * SessionNotes link.
                 * @member {string} link
                 * @memberof fraynet.replay.v1.SessionNotes
                 * @instance
                 */
                SessionNotes.prototype.link = "";

                /**
                 * SessionNotes groups.
                 * @member {number} groups
                 * @memberof fraynet.replay.v1.SessionNotes
                 * @instance
                 */
                SessionNotes.prototype.groups = 0;

                /**
                 * SessionNotes promoted.
                 * @member {Array.<number>} promoted
                 * @memberof fraynet.replay.v1.SessionNotes
                 * @instance
                 */
                SessionNotes.prototype.promoted = $util.emptyArray;

                /**
                 * SessionNotes lagTicks.
                 * @member {number} lagTicks
                 * @memberof fraynet.replay.v1.SessionNotes
                 * @instance
                 */
                SessionNotes.prototype.lagTicks = 0;

                /**
                 * SessionNotes ack.
                 * @member {number} ack
                 * @memberof fraynet.replay.v1.SessionNotes
                 * @instance
                 */
                SessionNotes.prototype.ack = 0;

                /**
                 * SessionNotes isAiming.
                 * @member {boolean} isAiming
                 * @memberof fraynet.replay.v1.SessionNotes
                 * @instance
                 */
                SessionNotes.prototype.isAiming = false;

                /**
                 * Encodes the specified SessionNotes message. Does not implicitly {@link fraynet.replay.v1.SessionNotes.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.SessionNotes
                 * @static
                 * @param {fraynet.replay.v1.SessionNotes.$Properties} message SessionNotes message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                SessionNotes.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.entity != null && $Object.hasOwnProperty.call(message, "entity") && !$Object.is(message.entity, 0))
                        writer.uint32(/* id 1, wireType 1 =*/9).double(message.entity);
                    if (message.link != null && $Object.hasOwnProperty.call(message, "link") && message.link !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.link);
                    if (message.groups != null && $Object.hasOwnProperty.call(message, "groups") && message.groups !== 0)
                        writer.uint32(/* id 3, wireType 0 =*/24).sint32(message.groups);
                    if (message.promoted != null && message.promoted.length)
                        writer.uint32(/* id 4, wireType 2 =*/34).doubles(message.promoted);
                    if (message.lagTicks != null && $Object.hasOwnProperty.call(message, "lagTicks") && message.lagTicks !== 0)
                        writer.uint32(/* id 5, wireType 0 =*/40).uint32(message.lagTicks);
                    if (message.ack != null && $Object.hasOwnProperty.call(message, "ack") && !$Object.is(message.ack, 0))
                        writer.uint32(/* id 6, wireType 1 =*/49).double(message.ack);
                    if (message.isAiming != null && $Object.hasOwnProperty.call(message, "isAiming") && message.isAiming !== false)
                        writer.uint32(/* id 7, wireType 0 =*/56).bool(message.isAiming);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a SessionNotes message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.SessionNotes
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.SessionNotes & fraynet.replay.v1.SessionNotes.$Shape} SessionNotes
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                SessionNotes.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.SessionNotes();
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
                                    message.link = value;
                                else
                                    delete message.link;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.sint32())
                                    message.groups = value;
                                else
                                    delete message.groups;
                                continue;
                            }
                        case 4: {
                                if (wireType === 2) {
                                    if (!(message.promoted && message.promoted.length))
                                        message.promoted = [];
                                    reader.doubles(message.promoted);
                                    continue;
                                }
                                if (wireType !== 1)
                                    break;
                                if (!(message.promoted && message.promoted.length))
                                    message.promoted = [];
                                message.promoted.push(reader.double());
                                continue;
                            }
                        case 5: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.lagTicks = value;
                                else
                                    delete message.lagTicks;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.ack = value;
                                else
                                    delete message.ack;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isAiming = value;
                                else
                                    delete message.isAiming;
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

                return SessionNotes;
            })();

            v1.Ticks = (function() {

                /**
                 * Properties of a Ticks.
                 * @typedef {Object} fraynet.replay.v1.Ticks.$Properties
                 * @property {Array.<fraynet.replay.v1.Tick.$Properties>|null} [ticks] Ticks ticks
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Ticks.
                 * @memberof fraynet.replay.v1
                 * @interface ITicks
                 * @augments fraynet.replay.v1.Ticks.$Properties
                 * @deprecated Use fraynet.replay.v1.Ticks.$Properties instead.
                 */

                /**
                 * Shape of a Ticks.
                 * @typedef {{
                 *   ticks?: Array.<fraynet.replay.v1.Tick.$Shape>|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * }} fraynet.replay.v1.Ticks.$Shape
                 */

                /**
                 * Constructs a new Ticks.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Ticks.
                 * @constructor
                 * @param {fraynet.replay.v1.Ticks.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Ticks = function (properties) {
                    this.ticks = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Ticks ticks.
                 * @member {Array.<fraynet.replay.v1.Tick.$Properties>} ticks
                 * @memberof fraynet.replay.v1.Ticks
                 * @instance
                 */
                Ticks.prototype.ticks = $util.emptyArray;

                /**
                 * Encodes the specified Ticks message. Does not implicitly {@link fraynet.replay.v1.Ticks.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Ticks
                 * @static
                 * @param {fraynet.replay.v1.Ticks.$Properties} message Ticks message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Ticks.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.ticks != null && message.ticks.length)
                        for (let i = 0; i < message.ticks.length; ++i)
                            $root.fraynet.replay.v1.Tick.encode(message.ticks[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Ticks message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Ticks
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Ticks & fraynet.replay.v1.Ticks.$Shape} Ticks
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Ticks.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.replay.v1.Ticks();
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
                                if (!(message.ticks && message.ticks.length))
                                    message.ticks = [];
                                message.ticks.push($root.fraynet.replay.v1.Tick.decode(reader, reader.size(), $undefined, _depth + 1));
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

                return Ticks;
            })();

            v1.Tick = (function() {

                /**
                 * Properties of a Tick.
                 * @typedef {Object} fraynet.replay.v1.Tick.$Properties
                 * @property {number|null} [tick] Tick tick
                 * @property {Array.<fraynet.replay.v1.Step.$Properties>|null} [steps] Tick steps
                 * @property {Array.<fraynet.replay.v1.Arrival.$Properties>|null} [arrivals] Tick arrivals
                 * @property {number|null} [checksum] Tick checksum
                 * @property {number|null} [randomChecksum] Tick randomChecksum
                 * @property {Uint8Array|null} [changeRows] Tick changeRows
                 * @property {Uint8Array|null} [actRows] Tick actRows
                 * @property {Array.<fraynet.replay.v1.Stop.$Properties>|null} [stops] Tick stops
                 * @property {Array.<string>|null} [setAside] Tick setAside
                 * @property {number|null} [cutAt] Tick cutAt
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Tick.
                 * @memberof fraynet.replay.v1
                 * @interface ITick
                 * @augments fraynet.replay.v1.Tick.$Properties
                 * @deprecated Use fraynet.replay.v1.Tick.$Properties instead.
                 */

                /**
                 * Shape of a Tick.
                 * @typedef {{
                 *   tick?: number|null;
                 *   steps?: Array.<fraynet.replay.v1.Step.$Shape>|null;
                 *   arrivals?: Array.<fraynet.replay.v1.Arrival.$Shape>|null;
                 *   checksum?: number|null;
                 *   randomChecksum?: number|null;
                 *   changeRows?: Uint8Array|null;
                 *   actRows?: Uint8Array|null;
                 *   stops?: Array.<fraynet.replay.v1.Stop.$Shape>|null;
                 *   setAside?: Array.<string>|null;
                 *   cutAt?: number|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * }} fraynet.replay.v1.Tick.$Shape
                 */

                /**
                 * Constructs a new Tick.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Tick.
                 * @constructor
                 * @param {fraynet.replay.v1.Tick.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Tick = function (properties) {
                    this.steps = [];
                    this.arrivals = [];
                    this.stops = [];
                    this.setAside = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Tick tick.
                 * @member {number} tick
                 * @memberof fraynet.replay.v1.Tick
                 * @instance
                 */
                Tick.prototype.tick = 0;

                /**
                 * Tick steps.
                 * @member {Array.<fraynet.replay.v1.Step.$Properties>} steps
                 * @memberof fraynet.replay.v1.Tick
                 * @instance
                 */
                Tick.prototype.steps = $util.emptyArray;

                /**
                 * Tick arrivals.
                 * @member {Array.<fraynet.replay.v1.Arrival.$Properties>} arrivals
                 * @memberof fraynet.replay.v1.Tick
                 * @instance
                 */
                Tick.prototype.arrivals = $util.emptyArray;

                /**
                 * Tick checksum.
                 * @member {number} checksum
                 * @memberof fraynet.replay.v1.Tick
                 * @instance
                 */
                Tick.prototype.checksum = 0;

                /**
                 * Tick randomChecksum.
                 * @member {number} randomChecksum
                 * @memberof fraynet.replay.v1.Tick
                 * @instance
                 */
                Tick.prototype.randomChecksum = 0;

                /**
                 * Tick changeRows.
                 * @member {Uint8Array} changeRows
                 * @memberof fraynet.replay.v1.Tick
                 * @instance
                 */
                Tick.prototype.changeRows = $util.newBuffer([]);

                /**
                 * Tick actRows.
                 * @member {Uint8Array} actRows
                 * @memberof fraynet.replay.v1.Tick
                 * @instance
                 */
                Tick.prototype.actRows = $util.newBuffer([]);

                /**
                 * Tick stops.
                 * @member {Array.<fraynet.replay.v1.Stop.$Properties>} stops
                 * @memberof fraynet.replay.v1.Tick
                 * @instance
                 */
                Tick.prototype.stops = $util.emptyArray;

                /**
                 * Tick setAside.
                 * @member {Array.<string>} setAside
                 * @memberof fraynet.replay.v1.Tick
                 * @instance
                 */
                Tick.prototype.setAside = $util.emptyArray;

                /**
                 * Tick cutAt.
                 * @member {number} cutAt
                 * @memberof fraynet.replay.v1.Tick
                 * @instance
                 */
                Tick.prototype.cutAt = 0;

                /**
                 * Encodes the specified Tick message. Does not implicitly {@link fraynet.replay.v1.Tick.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Tick
                 * @static
                 * @param {fraynet.replay.v1.Tick.$Properties} message Tick message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Tick.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.tick != null && $Object.hasOwnProperty.call(message, "tick") && !$Object.is(message.tick, 0))
                        writer.uint32(/* id 1, wireType 1 =*/9).double(message.tick);
                    if (message.steps != null && message.steps.length)
                        for (let i = 0; i < message.steps.length; ++i)
                            $root.fraynet.replay.v1.Step.encode(message.steps[i], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                    if (message.arrivals != null && message.arrivals.length)
                        for (let i = 0; i < message.arrivals.length; ++i)
                            $root.fraynet.replay.v1.Arrival.encode(message.arrivals[i], writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                    if (message.checksum != null && $Object.hasOwnProperty.call(message, "checksum") && message.checksum !== 0)
                        writer.uint32(/* id 4, wireType 5 =*/37).fixed32(message.checksum);
                    if (message.randomChecksum != null && $Object.hasOwnProperty.call(message, "randomChecksum") && message.randomChecksum !== 0)
                        writer.uint32(/* id 5, wireType 5 =*/45).fixed32(message.randomChecksum);
                    if (message.changeRows != null && $Object.hasOwnProperty.call(message, "changeRows") && message.changeRows.length)
                        writer.uint32(/* id 6, wireType 2 =*/50).bytes(message.changeRows);
                    if (message.actRows != null && $Object.hasOwnProperty.call(message, "actRows") && message.actRows.length)
                        writer.uint32(/* id 7, wireType 2 =*/58).bytes(message.actRows);
                    if (message.stops != null && message.stops.length)
                        for (let i = 0; i < message.stops.length; ++i)
                            $root.fraynet.replay.v1.Stop.encode(message.stops[i], writer.uint32(/* id 8, wireType 2 =*/66).fork(), _depth + 1).ldelim();
                    if (message.setAside != null && message.setAside.length)
                        for (let i = 0; i < message.setAside.length; ++i)
                            writer.uint32(/* id 9, wireType 2 =*/74).string(message.setAside[i]);
                    if (message.cutAt != null && $Object.hasOwnProperty.call(message, "cutAt") && message.cutAt !== 0)
                        writer.uint32(/* id 10, wireType 0 =*/80).uint32(message.cutAt);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Tick message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Tick
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Tick & fraynet.replay.v1.Tick.$Shape} Tick
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Tick.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.Tick();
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
                                if (!(message.steps && message.steps.length))
                                    message.steps = [];
                                message.steps.push($root.fraynet.replay.v1.Step.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.arrivals && message.arrivals.length))
                                    message.arrivals = [];
                                message.arrivals.push($root.fraynet.replay.v1.Arrival.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 4: {
                                if (wireType !== 5)
                                    break;
                                if (value = reader.fixed32())
                                    message.checksum = value;
                                else
                                    delete message.checksum;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 5)
                                    break;
                                if (value = reader.fixed32())
                                    message.randomChecksum = value;
                                else
                                    delete message.randomChecksum;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.changeRows = value;
                                else
                                    delete message.changeRows;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.actRows = value;
                                else
                                    delete message.actRows;
                                continue;
                            }
                        case 8: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.stops && message.stops.length))
                                    message.stops = [];
                                message.stops.push($root.fraynet.replay.v1.Stop.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 9: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.setAside && message.setAside.length))
                                    message.setAside = [];
                                message.setAside.push(reader.stringVerify());
                                continue;
                            }
                        case 10: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.cutAt = value;
                                else
                                    delete message.cutAt;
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

                return Tick;
            })();

            v1.Stop = (function() {

                /**
                 * Properties of a Stop.
                 * @typedef {Object} fraynet.replay.v1.Stop.$Properties
                 * @property {string|null} [handler] Stop handler
                 * @property {number|null} [call] Stop call
                 * @property {number|null} [uses] Stop uses
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Stop.
                 * @memberof fraynet.replay.v1
                 * @interface IStop
                 * @augments fraynet.replay.v1.Stop.$Properties
                 * @deprecated Use fraynet.replay.v1.Stop.$Properties instead.
                 */

                /**
                 * Shape of a Stop.
                 * @typedef {fraynet.replay.v1.Stop.$Properties} fraynet.replay.v1.Stop.$Shape
                 */

                /**
                 * Constructs a new Stop.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Stop.
                 * @constructor
                 * @param {fraynet.replay.v1.Stop.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Stop = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Stop handler.
                 * @member {string} handler
                 * @memberof fraynet.replay.v1.Stop
                 * @instance
                 */
                Stop.prototype.handler = "";

                /**
                 * Stop call.
                 * @member {number} call
                 * @memberof fraynet.replay.v1.Stop
                 * @instance
                 */
                Stop.prototype.call = 0;

                /**
                 * Stop uses.
                 * @member {number} uses
                 * @memberof fraynet.replay.v1.Stop
                 * @instance
                 */
                Stop.prototype.uses = 0;

                /**
                 * Encodes the specified Stop message. Does not implicitly {@link fraynet.replay.v1.Stop.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Stop
                 * @static
                 * @param {fraynet.replay.v1.Stop.$Properties} message Stop message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Stop.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.handler != null && $Object.hasOwnProperty.call(message, "handler") && message.handler !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.handler);
                    if (message.call != null && $Object.hasOwnProperty.call(message, "call") && message.call !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.call);
                    if (message.uses != null && $Object.hasOwnProperty.call(message, "uses") && !$Object.is(message.uses, 0))
                        writer.uint32(/* id 3, wireType 1 =*/25).double(message.uses);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Stop message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Stop
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Stop & fraynet.replay.v1.Stop.$Shape} Stop
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Stop.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.Stop();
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
                                    message.handler = value;
                                else
                                    delete message.handler;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.call = value;
                                else
                                    delete message.call;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.uses = value;
                                else
                                    delete message.uses;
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

                return Stop;
            })();

            v1.Conditions = (function() {

                /**
                 * Properties of a Conditions.
                 * @typedef {Object} fraynet.replay.v1.Conditions.$Properties
                 * @property {number|null} [settledTick] Conditions settledTick
                 * @property {Array.<number>|null} [backlogged] Conditions backlogged
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Conditions.
                 * @memberof fraynet.replay.v1
                 * @interface IConditions
                 * @augments fraynet.replay.v1.Conditions.$Properties
                 * @deprecated Use fraynet.replay.v1.Conditions.$Properties instead.
                 */

                /**
                 * Shape of a Conditions.
                 * @typedef {fraynet.replay.v1.Conditions.$Properties} fraynet.replay.v1.Conditions.$Shape
                 */

                /**
                 * Constructs a new Conditions.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Conditions.
                 * @constructor
                 * @param {fraynet.replay.v1.Conditions.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Conditions = function (properties) {
                    this.backlogged = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Conditions settledTick.
                 * @member {number} settledTick
                 * @memberof fraynet.replay.v1.Conditions
                 * @instance
                 */
                Conditions.prototype.settledTick = 0;

                /**
                 * Conditions backlogged.
                 * @member {Array.<number>} backlogged
                 * @memberof fraynet.replay.v1.Conditions
                 * @instance
                 */
                Conditions.prototype.backlogged = $util.emptyArray;

                /**
                 * Encodes the specified Conditions message. Does not implicitly {@link fraynet.replay.v1.Conditions.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Conditions
                 * @static
                 * @param {fraynet.replay.v1.Conditions.$Properties} message Conditions message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Conditions.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.settledTick != null && $Object.hasOwnProperty.call(message, "settledTick") && !$Object.is(message.settledTick, 0))
                        writer.uint32(/* id 1, wireType 1 =*/9).double(message.settledTick);
                    if (message.backlogged != null && message.backlogged.length)
                        writer.uint32(/* id 2, wireType 2 =*/18).uint32s(message.backlogged);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Conditions message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Conditions
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Conditions & fraynet.replay.v1.Conditions.$Shape} Conditions
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Conditions.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.Conditions();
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
                                    message.settledTick = value;
                                else
                                    delete message.settledTick;
                                continue;
                            }
                        case 2: {
                                if (wireType === 2) {
                                    if (!(message.backlogged && message.backlogged.length))
                                        message.backlogged = [];
                                    reader.uint32s(message.backlogged);
                                    continue;
                                }
                                if (wireType !== 0)
                                    break;
                                if (!(message.backlogged && message.backlogged.length))
                                    message.backlogged = [];
                                message.backlogged.push(reader.uint32());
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

                return Conditions;
            })();

            v1.Step = (function() {

                /**
                 * Properties of a Step.
                 * @typedef {Object} fraynet.replay.v1.Step.$Properties
                 * @property {Uint8Array|null} [inputRows] Step inputRows
                 * @property {fraynet.replay.v1.GhostList.$Properties|null} [ghosts] Step ghosts
                 * @property {fraynet.replay.v1.Parcel.$Properties|null} [parcel] Step parcel
                 * @property {fraynet.replay.v1.Handoff.$Properties|null} [handoff] Step handoff
                 * @property {fraynet.replay.v1.Reconnect.$Properties|null} [reconnect] Step reconnect
                 * @property {fraynet.replay.v1.Forget.$Properties|null} [forget] Step forget
                 * @property {string|null} [policy] Step policy
                 * @property {"inputRows"|"ghosts"|"parcel"|"handoff"|"reconnect"|"forget"|"policy"} [body] Step body
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Step.
                 * @memberof fraynet.replay.v1
                 * @interface IStep
                 * @augments fraynet.replay.v1.Step.$Properties
                 * @deprecated Use fraynet.replay.v1.Step.$Properties instead.
                 */

                /**
                 * Narrowed shape of a Step.
                 * @typedef {{
                 *   inputRows?: Uint8Array|null;
                 *   ghosts?: fraynet.replay.v1.GhostList.$Shape|null;
                 *   parcel?: fraynet.replay.v1.Parcel.$Shape|null;
                 *   handoff?: fraynet.replay.v1.Handoff.$Shape|null;
                 *   reconnect?: fraynet.replay.v1.Reconnect.$Shape|null;
                 *   forget?: fraynet.replay.v1.Forget.$Shape|null;
                 *   policy?: string|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * } & (
                 *   ({ body?: undefined; inputRows?: null; ghosts?: null; parcel?: null; handoff?: null; reconnect?: null; forget?: null; policy?: null }|{ body?: "inputRows"; inputRows: Uint8Array; ghosts?: null; parcel?: null; handoff?: null; reconnect?: null; forget?: null; policy?: null }|{ body?: "ghosts"; inputRows?: null; ghosts: fraynet.replay.v1.GhostList.$Shape; parcel?: null; handoff?: null; reconnect?: null; forget?: null; policy?: null }|{ body?: "parcel"; inputRows?: null; ghosts?: null; parcel: fraynet.replay.v1.Parcel.$Shape; handoff?: null; reconnect?: null; forget?: null; policy?: null }|{ body?: "handoff"; inputRows?: null; ghosts?: null; parcel?: null; handoff: fraynet.replay.v1.Handoff.$Shape; reconnect?: null; forget?: null; policy?: null }|{ body?: "reconnect"; inputRows?: null; ghosts?: null; parcel?: null; handoff?: null; reconnect: fraynet.replay.v1.Reconnect.$Shape; forget?: null; policy?: null }|{ body?: "forget"; inputRows?: null; ghosts?: null; parcel?: null; handoff?: null; reconnect?: null; forget: fraynet.replay.v1.Forget.$Shape; policy?: null }|{ body?: "policy"; inputRows?: null; ghosts?: null; parcel?: null; handoff?: null; reconnect?: null; forget?: null; policy: string })
                 * )} fraynet.replay.v1.Step.$Shape
                 */

                /**
                 * Constructs a new Step.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Step.
                 * @constructor
                 * @param {fraynet.replay.v1.Step.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Step = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Step inputRows.
                 * @member {Uint8Array|null|undefined} inputRows
                 * @memberof fraynet.replay.v1.Step
                 * @instance
                 */
                Step.prototype.inputRows = null;

                /**
                 * Step ghosts.
                 * @member {fraynet.replay.v1.GhostList.$Properties|null|undefined} ghosts
                 * @memberof fraynet.replay.v1.Step
                 * @instance
                 */
                Step.prototype.ghosts = null;

                /**
                 * Step parcel.
                 * @member {fraynet.replay.v1.Parcel.$Properties|null|undefined} parcel
                 * @memberof fraynet.replay.v1.Step
                 * @instance
                 */
                Step.prototype.parcel = null;

                /**
                 * Step handoff.
                 * @member {fraynet.replay.v1.Handoff.$Properties|null|undefined} handoff
                 * @memberof fraynet.replay.v1.Step
                 * @instance
                 */
                Step.prototype.handoff = null;

                /**
                 * Step reconnect.
                 * @member {fraynet.replay.v1.Reconnect.$Properties|null|undefined} reconnect
                 * @memberof fraynet.replay.v1.Step
                 * @instance
                 */
                Step.prototype.reconnect = null;

                /**
                 * Step forget.
                 * @member {fraynet.replay.v1.Forget.$Properties|null|undefined} forget
                 * @memberof fraynet.replay.v1.Step
                 * @instance
                 */
                Step.prototype.forget = null;

                /**
                 * Step policy.
                 * @member {string|null|undefined} policy
                 * @memberof fraynet.replay.v1.Step
                 * @instance
                 */
                Step.prototype.policy = null;

                // OneOf field names bound to virtual getters and setters
                let $oneOfFields;

                /**
                 * Step body.
                 * @member {"inputRows"|"ghosts"|"parcel"|"handoff"|"reconnect"|"forget"|"policy"|undefined} body
                 * @memberof fraynet.replay.v1.Step
                 * @instance
                 */
                $Object.defineProperty(Step.prototype, "body", {
                    get: $util.oneOfGetter($oneOfFields = ["inputRows", "ghosts", "parcel", "handoff", "reconnect", "forget", "policy"]),
                    set: $util.oneOfSetter($oneOfFields)
                });

                /**
                 * Encodes the specified Step message. Does not implicitly {@link fraynet.replay.v1.Step.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Step
                 * @static
                 * @param {fraynet.replay.v1.Step.$Properties} message Step message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Step.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.inputRows != null && $Object.hasOwnProperty.call(message, "inputRows"))
                        writer.uint32(/* id 1, wireType 2 =*/10).bytes(message.inputRows);
                    if (message.ghosts != null && $Object.hasOwnProperty.call(message, "ghosts"))
                        $root.fraynet.replay.v1.GhostList.encode(message.ghosts, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                    if (message.parcel != null && $Object.hasOwnProperty.call(message, "parcel"))
                        $root.fraynet.replay.v1.Parcel.encode(message.parcel, writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                    if (message.handoff != null && $Object.hasOwnProperty.call(message, "handoff"))
                        $root.fraynet.replay.v1.Handoff.encode(message.handoff, writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                    if (message.reconnect != null && $Object.hasOwnProperty.call(message, "reconnect"))
                        $root.fraynet.replay.v1.Reconnect.encode(message.reconnect, writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
                    if (message.forget != null && $Object.hasOwnProperty.call(message, "forget"))
                        $root.fraynet.replay.v1.Forget.encode(message.forget, writer.uint32(/* id 6, wireType 2 =*/50).fork(), _depth + 1).ldelim();
                    if (message.policy != null && $Object.hasOwnProperty.call(message, "policy"))
                        writer.uint32(/* id 7, wireType 2 =*/58).string(message.policy);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Step message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Step
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Step & fraynet.replay.v1.Step.$Shape} Step
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Step.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.replay.v1.Step();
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
                                message.inputRows = reader.bytes();
                                message.body = "inputRows";
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                message.ghosts = $root.fraynet.replay.v1.GhostList.decode(reader, reader.size(), $undefined, _depth + 1, message.ghosts);
                                message.body = "ghosts";
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                message.parcel = $root.fraynet.replay.v1.Parcel.decode(reader, reader.size(), $undefined, _depth + 1, message.parcel);
                                message.body = "parcel";
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                message.handoff = $root.fraynet.replay.v1.Handoff.decode(reader, reader.size(), $undefined, _depth + 1, message.handoff);
                                message.body = "handoff";
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                message.reconnect = $root.fraynet.replay.v1.Reconnect.decode(reader, reader.size(), $undefined, _depth + 1, message.reconnect);
                                message.body = "reconnect";
                                continue;
                            }
                        case 6: {
                                if (wireType !== 2)
                                    break;
                                message.forget = $root.fraynet.replay.v1.Forget.decode(reader, reader.size(), $undefined, _depth + 1, message.forget);
                                message.body = "forget";
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                message.policy = reader.stringVerify();
                                message.body = "policy";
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

                return Step;
            })();

            v1.GhostList = (function() {

                /**
                 * Properties of a GhostList.
                 * @typedef {Object} fraynet.replay.v1.GhostList.$Properties
                 * @property {number|null} [from] GhostList from
                 * @property {number|null} [tick] GhostList tick
                 * @property {Uint8Array|null} [rows] GhostList rows
                 * @property {Array.<fraynet.replay.v1.GhostPlayer.$Properties>|null} [players] GhostList players
                 * @property {Array.<number>|null} [despawned] GhostList despawned
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a GhostList.
                 * @memberof fraynet.replay.v1
                 * @interface IGhostList
                 * @augments fraynet.replay.v1.GhostList.$Properties
                 * @deprecated Use fraynet.replay.v1.GhostList.$Properties instead.
                 */

                /**
                 * Shape of a GhostList.
                 * @typedef {fraynet.replay.v1.GhostList.$Properties} fraynet.replay.v1.GhostList.$Shape
                 */

                /**
                 * Constructs a new GhostList.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a GhostList.
                 * @constructor
                 * @param {fraynet.replay.v1.GhostList.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const GhostList = function (properties) {
                    this.players = [];
                    this.despawned = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * GhostList from.
                 * @member {number} from
                 * @memberof fraynet.replay.v1.GhostList
                 * @instance
                 */
                GhostList.prototype.from = 0;

                /**
                 * GhostList tick.
                 * @member {number} tick
                 * @memberof fraynet.replay.v1.GhostList
                 * @instance
                 */
                GhostList.prototype.tick = 0;

                /**
                 * GhostList rows.
                 * @member {Uint8Array} rows
                 * @memberof fraynet.replay.v1.GhostList
                 * @instance
                 */
                GhostList.prototype.rows = $util.newBuffer([]);

                /**
                 * GhostList players.
                 * @member {Array.<fraynet.replay.v1.GhostPlayer.$Properties>} players
                 * @memberof fraynet.replay.v1.GhostList
                 * @instance
                 */
                GhostList.prototype.players = $util.emptyArray;

                /**
                 * GhostList despawned.
                 * @member {Array.<number>} despawned
                 * @memberof fraynet.replay.v1.GhostList
                 * @instance
                 */
                GhostList.prototype.despawned = $util.emptyArray;

                /**
                 * Encodes the specified GhostList message. Does not implicitly {@link fraynet.replay.v1.GhostList.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.GhostList
                 * @static
                 * @param {fraynet.replay.v1.GhostList.$Properties} message GhostList message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                GhostList.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.from != null && $Object.hasOwnProperty.call(message, "from") && message.from !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.from);
                    if (message.tick != null && $Object.hasOwnProperty.call(message, "tick") && !$Object.is(message.tick, 0))
                        writer.uint32(/* id 2, wireType 1 =*/17).double(message.tick);
                    if (message.rows != null && $Object.hasOwnProperty.call(message, "rows") && message.rows.length)
                        writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.rows);
                    if (message.players != null && message.players.length)
                        for (let i = 0; i < message.players.length; ++i)
                            $root.fraynet.replay.v1.GhostPlayer.encode(message.players[i], writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                    if (message.despawned != null && message.despawned.length)
                        writer.uint32(/* id 5, wireType 2 =*/42).doubles(message.despawned);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a GhostList message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.GhostList
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.GhostList & fraynet.replay.v1.GhostList.$Shape} GhostList
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                GhostList.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.GhostList();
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
                                    message.from = value;
                                else
                                    delete message.from;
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
                                    message.rows = value;
                                else
                                    delete message.rows;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.players && message.players.length))
                                    message.players = [];
                                message.players.push($root.fraynet.replay.v1.GhostPlayer.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 5: {
                                if (wireType === 2) {
                                    if (!(message.despawned && message.despawned.length))
                                        message.despawned = [];
                                    reader.doubles(message.despawned);
                                    continue;
                                }
                                if (wireType !== 1)
                                    break;
                                if (!(message.despawned && message.despawned.length))
                                    message.despawned = [];
                                message.despawned.push(reader.double());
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

                return GhostList;
            })();

            v1.GhostPlayer = (function() {

                /**
                 * Properties of a GhostPlayer.
                 * @typedef {Object} fraynet.replay.v1.GhostPlayer.$Properties
                 * @property {number|null} [entity] GhostPlayer entity
                 * @property {string|null} [account] GhostPlayer account
                 * @property {number|null} [stay] GhostPlayer stay
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a GhostPlayer.
                 * @memberof fraynet.replay.v1
                 * @interface IGhostPlayer
                 * @augments fraynet.replay.v1.GhostPlayer.$Properties
                 * @deprecated Use fraynet.replay.v1.GhostPlayer.$Properties instead.
                 */

                /**
                 * Shape of a GhostPlayer.
                 * @typedef {fraynet.replay.v1.GhostPlayer.$Properties} fraynet.replay.v1.GhostPlayer.$Shape
                 */

                /**
                 * Constructs a new GhostPlayer.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a GhostPlayer.
                 * @constructor
                 * @param {fraynet.replay.v1.GhostPlayer.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const GhostPlayer = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * GhostPlayer entity.
                 * @member {number} entity
                 * @memberof fraynet.replay.v1.GhostPlayer
                 * @instance
                 */
                GhostPlayer.prototype.entity = 0;

                /**
                 * GhostPlayer account.
                 * @member {string} account
                 * @memberof fraynet.replay.v1.GhostPlayer
                 * @instance
                 */
                GhostPlayer.prototype.account = "";

                /**
                 * GhostPlayer stay.
                 * @member {number} stay
                 * @memberof fraynet.replay.v1.GhostPlayer
                 * @instance
                 */
                GhostPlayer.prototype.stay = 0;

                /**
                 * Encodes the specified GhostPlayer message. Does not implicitly {@link fraynet.replay.v1.GhostPlayer.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.GhostPlayer
                 * @static
                 * @param {fraynet.replay.v1.GhostPlayer.$Properties} message GhostPlayer message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                GhostPlayer.encode = function (message, writer, _depth) {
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
                    if (message.stay != null && $Object.hasOwnProperty.call(message, "stay") && !$Object.is(message.stay, 0))
                        writer.uint32(/* id 3, wireType 1 =*/25).double(message.stay);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a GhostPlayer message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.GhostPlayer
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.GhostPlayer & fraynet.replay.v1.GhostPlayer.$Shape} GhostPlayer
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                GhostPlayer.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.GhostPlayer();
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
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.stay = value;
                                else
                                    delete message.stay;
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

                return GhostPlayer;
            })();

            v1.Parcel = (function() {

                /**
                 * Properties of a Parcel.
                 * @typedef {Object} fraynet.replay.v1.Parcel.$Properties
                 * @property {Uint8Array|null} [contents] Parcel contents
                 * @property {boolean|null} [isStale] Parcel isStale
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Parcel.
                 * @memberof fraynet.replay.v1
                 * @interface IParcel
                 * @augments fraynet.replay.v1.Parcel.$Properties
                 * @deprecated Use fraynet.replay.v1.Parcel.$Properties instead.
                 */

                /**
                 * Shape of a Parcel.
                 * @typedef {fraynet.replay.v1.Parcel.$Properties} fraynet.replay.v1.Parcel.$Shape
                 */

                /**
                 * Constructs a new Parcel.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Parcel.
                 * @constructor
                 * @param {fraynet.replay.v1.Parcel.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Parcel = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Parcel contents.
                 * @member {Uint8Array} contents
                 * @memberof fraynet.replay.v1.Parcel
                 * @instance
                 */
                Parcel.prototype.contents = $util.newBuffer([]);

                /**
                 * Parcel isStale.
                 * @member {boolean} isStale
                 * @memberof fraynet.replay.v1.Parcel
                 * @instance
                 */
                Parcel.prototype.isStale = false;

                /**
                 * Encodes the specified Parcel message. Does not implicitly {@link fraynet.replay.v1.Parcel.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Parcel
                 * @static
                 * @param {fraynet.replay.v1.Parcel.$Properties} message Parcel message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Parcel.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.contents != null && $Object.hasOwnProperty.call(message, "contents") && message.contents.length)
                        writer.uint32(/* id 1, wireType 2 =*/10).bytes(message.contents);
                    if (message.isStale != null && $Object.hasOwnProperty.call(message, "isStale") && message.isStale !== false)
                        writer.uint32(/* id 2, wireType 0 =*/16).bool(message.isStale);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Parcel message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Parcel
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Parcel & fraynet.replay.v1.Parcel.$Shape} Parcel
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Parcel.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.Parcel();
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
                                    message.contents = value;
                                else
                                    delete message.contents;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isStale = value;
                                else
                                    delete message.isStale;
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

                return Parcel;
            })();

            v1.Handoff = (function() {

                /**
                 * Properties of a Handoff.
                 * @typedef {Object} fraynet.replay.v1.Handoff.$Properties
                 * @property {number|null} [region] Handoff region
                 * @property {Array.<number>|null} [entities] Handoff entities
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Handoff.
                 * @memberof fraynet.replay.v1
                 * @interface IHandoff
                 * @augments fraynet.replay.v1.Handoff.$Properties
                 * @deprecated Use fraynet.replay.v1.Handoff.$Properties instead.
                 */

                /**
                 * Shape of a Handoff.
                 * @typedef {fraynet.replay.v1.Handoff.$Properties} fraynet.replay.v1.Handoff.$Shape
                 */

                /**
                 * Constructs a new Handoff.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Handoff.
                 * @constructor
                 * @param {fraynet.replay.v1.Handoff.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Handoff = function (properties) {
                    this.entities = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Handoff region.
                 * @member {number} region
                 * @memberof fraynet.replay.v1.Handoff
                 * @instance
                 */
                Handoff.prototype.region = 0;

                /**
                 * Handoff entities.
                 * @member {Array.<number>} entities
                 * @memberof fraynet.replay.v1.Handoff
                 * @instance
                 */
                Handoff.prototype.entities = $util.emptyArray;

                /**
                 * Encodes the specified Handoff message. Does not implicitly {@link fraynet.replay.v1.Handoff.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Handoff
                 * @static
                 * @param {fraynet.replay.v1.Handoff.$Properties} message Handoff message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Handoff.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.region != null && $Object.hasOwnProperty.call(message, "region") && message.region !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.region);
                    if (message.entities != null && message.entities.length)
                        writer.uint32(/* id 2, wireType 2 =*/18).doubles(message.entities);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Handoff message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Handoff
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Handoff & fraynet.replay.v1.Handoff.$Shape} Handoff
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Handoff.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.Handoff();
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

                return Handoff;
            })();

            v1.Reconnect = (function() {

                /**
                 * Properties of a Reconnect.
                 * @typedef {Object} fraynet.replay.v1.Reconnect.$Properties
                 * @property {number|null} [entity] Reconnect entity
                 * @property {number|null} [generation] Reconnect generation
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Reconnect.
                 * @memberof fraynet.replay.v1
                 * @interface IReconnect
                 * @augments fraynet.replay.v1.Reconnect.$Properties
                 * @deprecated Use fraynet.replay.v1.Reconnect.$Properties instead.
                 */

                /**
                 * Shape of a Reconnect.
                 * @typedef {fraynet.replay.v1.Reconnect.$Properties} fraynet.replay.v1.Reconnect.$Shape
                 */

                /**
                 * Constructs a new Reconnect.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Reconnect.
                 * @constructor
                 * @param {fraynet.replay.v1.Reconnect.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Reconnect = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Reconnect entity.
                 * @member {number} entity
                 * @memberof fraynet.replay.v1.Reconnect
                 * @instance
                 */
                Reconnect.prototype.entity = 0;

                /**
                 * Reconnect generation.
                 * @member {number} generation
                 * @memberof fraynet.replay.v1.Reconnect
                 * @instance
                 */
                Reconnect.prototype.generation = 0;

                /**
                 * Encodes the specified Reconnect message. Does not implicitly {@link fraynet.replay.v1.Reconnect.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Reconnect
                 * @static
                 * @param {fraynet.replay.v1.Reconnect.$Properties} message Reconnect message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Reconnect.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.entity != null && $Object.hasOwnProperty.call(message, "entity") && !$Object.is(message.entity, 0))
                        writer.uint32(/* id 1, wireType 1 =*/9).double(message.entity);
                    if (message.generation != null && $Object.hasOwnProperty.call(message, "generation") && message.generation !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.generation);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Reconnect message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Reconnect
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Reconnect & fraynet.replay.v1.Reconnect.$Shape} Reconnect
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Reconnect.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.Reconnect();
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
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.generation = value;
                                else
                                    delete message.generation;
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

                return Reconnect;
            })();

            v1.Forget = (function() {

                /**
                 * Properties of a Forget.
                 * @typedef {Object} fraynet.replay.v1.Forget.$Properties
                 * @property {number|null} [arrivedBeforeTick] Forget arrivedBeforeTick
                 * @property {Array.<number>|null} [departed] Forget departed
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Forget.
                 * @memberof fraynet.replay.v1
                 * @interface IForget
                 * @augments fraynet.replay.v1.Forget.$Properties
                 * @deprecated Use fraynet.replay.v1.Forget.$Properties instead.
                 */

                /**
                 * Shape of a Forget.
                 * @typedef {fraynet.replay.v1.Forget.$Properties} fraynet.replay.v1.Forget.$Shape
                 */

                /**
                 * Constructs a new Forget.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Forget.
                 * @constructor
                 * @param {fraynet.replay.v1.Forget.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Forget = function (properties) {
                    this.departed = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Forget arrivedBeforeTick.
                 * @member {number} arrivedBeforeTick
                 * @memberof fraynet.replay.v1.Forget
                 * @instance
                 */
                Forget.prototype.arrivedBeforeTick = 0;

                /**
                 * Forget departed.
                 * @member {Array.<number>} departed
                 * @memberof fraynet.replay.v1.Forget
                 * @instance
                 */
                Forget.prototype.departed = $util.emptyArray;

                /**
                 * Encodes the specified Forget message. Does not implicitly {@link fraynet.replay.v1.Forget.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Forget
                 * @static
                 * @param {fraynet.replay.v1.Forget.$Properties} message Forget message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Forget.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.arrivedBeforeTick != null && $Object.hasOwnProperty.call(message, "arrivedBeforeTick") && !$Object.is(message.arrivedBeforeTick, 0))
                        writer.uint32(/* id 1, wireType 1 =*/9).double(message.arrivedBeforeTick);
                    if (message.departed != null && message.departed.length)
                        writer.uint32(/* id 2, wireType 2 =*/18).doubles(message.departed);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Forget message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Forget
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Forget & fraynet.replay.v1.Forget.$Shape} Forget
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Forget.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.Forget();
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
                                    message.arrivedBeforeTick = value;
                                else
                                    delete message.arrivedBeforeTick;
                                continue;
                            }
                        case 2: {
                                if (wireType === 2) {
                                    if (!(message.departed && message.departed.length))
                                        message.departed = [];
                                    reader.doubles(message.departed);
                                    continue;
                                }
                                if (wireType !== 1)
                                    break;
                                if (!(message.departed && message.departed.length))
                                    message.departed = [];
                                message.departed.push(reader.double());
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

                return Forget;
            })();

            v1.Arrival = (function() {

                /**
                 * Properties of an Arrival.
                 * @typedef {Object} fraynet.replay.v1.Arrival.$Properties
                 * @property {number|null} [entity] Arrival entity
                 * @property {fraynet.replay.v1.Join.$Properties|null} [join] Arrival join
                 * @property {number|null} [attach] Arrival attach
                 * @property {Uint8Array|null} [message] Arrival message
                 * @property {fraynet.replay.v1.Leave.$Properties|null} [leave] Arrival leave
                 * @property {number|null} [saved] Arrival saved
                 * @property {fraynet.replay.v1.Verified.$Properties|null} [verified] Arrival verified
                 * @property {fraynet.replay.v1.Counterpart.$Properties|null} [counterpart] Arrival counterpart
                 * @property {fraynet.replay.v1.Task.$Properties|null} [task] Arrival task
                 * @property {fraynet.replay.v1.Links.$Properties|null} [links] Arrival links
                 * @property {fraynet.replay.v1.Effect.$Properties|null} [effect] Arrival effect
                 * @property {fraynet.replay.v1.Letter.$Properties|null} [letter] Arrival letter
                 * @property {fraynet.replay.v1.TaskDone.$Properties|null} [taskDone] Arrival taskDone
                 * @property {number|null} [stored] Arrival stored
                 * @property {fraynet.replay.v1.Conditions.$Properties|null} [conditions] Arrival conditions
                 * @property {fraynet.replay.v1.Whereabouts.$Properties|null} [whereabouts] Arrival whereabouts
                 * @property {number|null} [migrate] Arrival migrate
                 * @property {string|null} [account] Arrival account
                 * @property {number|null} [mailTick] Arrival mailTick
                 * @property {number|null} [hops] Arrival hops
                 * @property {number|null} [migration] Arrival migration
                 * @property {"join"|"attach"|"message"|"leave"|"saved"|"verified"|"counterpart"|"task"|"links"|"effect"|"letter"|"taskDone"|"stored"|"conditions"|"whereabouts"|"migrate"} [body] Arrival body
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an Arrival.
                 * @memberof fraynet.replay.v1
                 * @interface IArrival
                 * @augments fraynet.replay.v1.Arrival.$Properties
                 * @deprecated Use fraynet.replay.v1.Arrival.$Properties instead.
                 */

                /**
                 * Narrowed shape of an Arrival.
                 * @typedef {{
                 *   entity?: number|null;
                 *   join?: fraynet.replay.v1.Join.$Shape|null;
                 *   attach?: number|null;
                 *   message?: Uint8Array|null;
                 *   leave?: fraynet.replay.v1.Leave.$Shape|null;
                 *   saved?: number|null;
                 *   verified?: fraynet.replay.v1.Verified.$Shape|null;
                 *   counterpart?: fraynet.replay.v1.Counterpart.$Shape|null;
                 *   task?: fraynet.replay.v1.Task.$Shape|null;
                 *   links?: fraynet.replay.v1.Links.$Shape|null;
                 *   effect?: fraynet.replay.v1.Effect.$Shape|null;
                 *   letter?: fraynet.replay.v1.Letter.$Shape|null;
                 *   taskDone?: fraynet.replay.v1.TaskDone.$Shape|null;
                 *   stored?: number|null;
                 *   conditions?: fraynet.replay.v1.Conditions.$Shape|null;
                 *   whereabouts?: fraynet.replay.v1.Whereabouts.$Shape|null;
                 *   migrate?: number|null;
                 *   account?: string|null;
                 *   mailTick?: number|null;
                 *   hops?: number|null;
                 *   migration?: number|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * } & (
                 *   ({ body?: undefined; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "join"; join: fraynet.replay.v1.Join.$Shape; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "attach"; join?: null; attach: number; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "message"; join?: null; attach?: null; message: Uint8Array; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "leave"; join?: null; attach?: null; message?: null; leave: fraynet.replay.v1.Leave.$Shape; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "saved"; join?: null; attach?: null; message?: null; leave?: null; saved: number; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "verified"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified: fraynet.replay.v1.Verified.$Shape; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "counterpart"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart: fraynet.replay.v1.Counterpart.$Shape; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "task"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task: fraynet.replay.v1.Task.$Shape; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "links"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links: fraynet.replay.v1.Links.$Shape; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "effect"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect: fraynet.replay.v1.Effect.$Shape; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "letter"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter: fraynet.replay.v1.Letter.$Shape; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "taskDone"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone: fraynet.replay.v1.TaskDone.$Shape; stored?: null; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "stored"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored: number; conditions?: null; whereabouts?: null; migrate?: null }|{ body?: "conditions"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions: fraynet.replay.v1.Conditions.$Shape; whereabouts?: null; migrate?: null }|{ body?: "whereabouts"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts: fraynet.replay.v1.Whereabouts.$Shape; migrate?: null }|{ body?: "migrate"; join?: null; attach?: null; message?: null; leave?: null; saved?: null; verified?: null; counterpart?: null; task?: null; links?: null; effect?: null; letter?: null; taskDone?: null; stored?: null; conditions?: null; whereabouts?: null; migrate: number })
                 * )} fraynet.replay.v1.Arrival.$Shape
                 */

                /**
                 * Constructs a new Arrival.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents an Arrival.
                 * @constructor
                 * @param {fraynet.replay.v1.Arrival.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Arrival = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Arrival entity.
                 * @member {number} entity
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.entity = 0;

                /**
                 * Arrival join.
                 * @member {fraynet.replay.v1.Join.$Properties|null|undefined} join
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.join = null;

                /**
                 * Arrival attach.
                 * @member {number|null|undefined} attach
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.attach = null;

                /**
                 * Arrival message.
                 * @member {Uint8Array|null|undefined} message
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.message = null;

                /**
                 * Arrival leave.
                 * @member {fraynet.replay.v1.Leave.$Properties|null|undefined} leave
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.leave = null;

                /**
                 * Arrival saved.
                 * @member {number|null|undefined} saved
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.saved = null;

                /**
                 * Arrival verified.
                 * @member {fraynet.replay.v1.Verified.$Properties|null|undefined} verified
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.verified = null;

                /**
                 * Arrival counterpart.
                 * @member {fraynet.replay.v1.Counterpart.$Properties|null|undefined} counterpart
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.counterpart = null;

                /**
                 * Arrival task.
                 * @member {fraynet.replay.v1.Task.$Properties|null|undefined} task
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.task = null;

                /**
                 * Arrival links.
                 * @member {fraynet.replay.v1.Links.$Properties|null|undefined} links
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.links = null;

                /**
                 * Arrival effect.
                 * @member {fraynet.replay.v1.Effect.$Properties|null|undefined} effect
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.effect = null;

                /**
                 * Arrival letter.
                 * @member {fraynet.replay.v1.Letter.$Properties|null|undefined} letter
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.letter = null;

                /**
                 * Arrival taskDone.
                 * @member {fraynet.replay.v1.TaskDone.$Properties|null|undefined} taskDone
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.taskDone = null;

                /**
                 * Arrival stored.
                 * @member {number|null|undefined} stored
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.stored = null;

                /**
                 * Arrival conditions.
                 * @member {fraynet.replay.v1.Conditions.$Properties|null|undefined} conditions
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.conditions = null;

                /**
                 * Arrival whereabouts.
                 * @member {fraynet.replay.v1.Whereabouts.$Properties|null|undefined} whereabouts
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.whereabouts = null;

                /**
                 * Arrival migrate.
                 * @member {number|null|undefined} migrate
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.migrate = null;

                /**
                 * Arrival account.
                 * @member {string} account
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.account = "";

                /**
                 * Arrival mailTick.
                 * @member {number} mailTick
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.mailTick = 0;

                /**
                 * Arrival hops.
                 * @member {number} hops
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.hops = 0;

                /**
                 * Arrival migration.
                 * @member {number} migration
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                Arrival.prototype.migration = 0;

                // OneOf field names bound to virtual getters and setters
                let $oneOfFields;

                /**
                 * Arrival body.
                 * @member {"join"|"attach"|"message"|"leave"|"saved"|"verified"|"counterpart"|"task"|"links"|"effect"|"letter"|"taskDone"|"stored"|"conditions"|"whereabouts"|"migrate"|undefined} body
                 * @memberof fraynet.replay.v1.Arrival
                 * @instance
                 */
                $Object.defineProperty(Arrival.prototype, "body", {
                    get: $util.oneOfGetter($oneOfFields = ["join", "attach", "message", "leave", "saved", "verified", "counterpart", "task", "links", "effect", "letter", "taskDone", "stored", "conditions", "whereabouts", "migrate"]),
                    set: $util.oneOfSetter($oneOfFields)
                });

                /**
                 * Encodes the specified Arrival message. Does not implicitly {@link fraynet.replay.v1.Arrival.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Arrival
                 * @static
                 * @param {fraynet.replay.v1.Arrival.$Properties} message Arrival message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Arrival.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.entity != null && $Object.hasOwnProperty.call(message, "entity") && !$Object.is(message.entity, 0))
                        writer.uint32(/* id 1, wireType 1 =*/9).double(message.entity);
                    if (message.join != null && $Object.hasOwnProperty.call(message, "join"))
                        $root.fraynet.replay.v1.Join.encode(message.join, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                    if (message.attach != null && $Object.hasOwnProperty.call(message, "attach"))
                        writer.uint32(/* id 3, wireType 1 =*/25).double(message.attach);
                    if (message.message != null && $Object.hasOwnProperty.call(message, "message"))
                        writer.uint32(/* id 4, wireType 2 =*/34).bytes(message.message);
                    if (message.leave != null && $Object.hasOwnProperty.call(message, "leave"))
                        $root.fraynet.replay.v1.Leave.encode(message.leave, writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
                    if (message.saved != null && $Object.hasOwnProperty.call(message, "saved"))
                        writer.uint32(/* id 6, wireType 1 =*/49).double(message.saved);
                    if (message.verified != null && $Object.hasOwnProperty.call(message, "verified"))
                        $root.fraynet.replay.v1.Verified.encode(message.verified, writer.uint32(/* id 7, wireType 2 =*/58).fork(), _depth + 1).ldelim();
                    if (message.counterpart != null && $Object.hasOwnProperty.call(message, "counterpart"))
                        $root.fraynet.replay.v1.Counterpart.encode(message.counterpart, writer.uint32(/* id 8, wireType 2 =*/66).fork(), _depth + 1).ldelim();
                    if (message.task != null && $Object.hasOwnProperty.call(message, "task"))
                        $root.fraynet.replay.v1.Task.encode(message.task, writer.uint32(/* id 9, wireType 2 =*/74).fork(), _depth + 1).ldelim();
                    if (message.links != null && $Object.hasOwnProperty.call(message, "links"))
                        $root.fraynet.replay.v1.Links.encode(message.links, writer.uint32(/* id 10, wireType 2 =*/82).fork(), _depth + 1).ldelim();
                    if (message.effect != null && $Object.hasOwnProperty.call(message, "effect"))
                        $root.fraynet.replay.v1.Effect.encode(message.effect, writer.uint32(/* id 11, wireType 2 =*/90).fork(), _depth + 1).ldelim();
                    if (message.letter != null && $Object.hasOwnProperty.call(message, "letter"))
                        $root.fraynet.replay.v1.Letter.encode(message.letter, writer.uint32(/* id 12, wireType 2 =*/98).fork(), _depth + 1).ldelim();
                    if (message.taskDone != null && $Object.hasOwnProperty.call(message, "taskDone"))
                        $root.fraynet.replay.v1.TaskDone.encode(message.taskDone, writer.uint32(/* id 13, wireType 2 =*/106).fork(), _depth + 1).ldelim();
                    if (message.stored != null && $Object.hasOwnProperty.call(message, "stored"))
                        writer.uint32(/* id 14, wireType 1 =*/113).double(message.stored);
                    if (message.conditions != null && $Object.hasOwnProperty.call(message, "conditions"))
                        $root.fraynet.replay.v1.Conditions.encode(message.conditions, writer.uint32(/* id 15, wireType 2 =*/122).fork(), _depth + 1).ldelim();
                    if (message.whereabouts != null && $Object.hasOwnProperty.call(message, "whereabouts"))
                        $root.fraynet.replay.v1.Whereabouts.encode(message.whereabouts, writer.uint32(/* id 16, wireType 2 =*/130).fork(), _depth + 1).ldelim();
                    if (message.account != null && $Object.hasOwnProperty.call(message, "account") && message.account !== "")
                        writer.uint32(/* id 17, wireType 2 =*/138).string(message.account);
                    if (message.mailTick != null && $Object.hasOwnProperty.call(message, "mailTick") && !$Object.is(message.mailTick, 0))
                        writer.uint32(/* id 18, wireType 1 =*/145).double(message.mailTick);
                    if (message.hops != null && $Object.hasOwnProperty.call(message, "hops") && message.hops !== 0)
                        writer.uint32(/* id 19, wireType 0 =*/152).uint32(message.hops);
                    if (message.migrate != null && $Object.hasOwnProperty.call(message, "migrate"))
                        writer.uint32(/* id 20, wireType 0 =*/160).uint32(message.migrate);
                    if (message.migration != null && $Object.hasOwnProperty.call(message, "migration") && message.migration !== 0)
                        writer.uint32(/* id 21, wireType 0 =*/168).uint32(message.migration);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an Arrival message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Arrival
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Arrival & fraynet.replay.v1.Arrival.$Shape} Arrival
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Arrival.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.Arrival();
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
                                message.join = $root.fraynet.replay.v1.Join.decode(reader, reader.size(), $undefined, _depth + 1, message.join);
                                message.body = "join";
                                continue;
                            }
                        case 3: {
                                if (wireType !== 1)
                                    break;
                                message.attach = reader.double();
                                message.body = "attach";
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                message.message = reader.bytes();
                                message.body = "message";
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                message.leave = $root.fraynet.replay.v1.Leave.decode(reader, reader.size(), $undefined, _depth + 1, message.leave);
                                message.body = "leave";
                                continue;
                            }
                        case 6: {
                                if (wireType !== 1)
                                    break;
                                message.saved = reader.double();
                                message.body = "saved";
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                message.verified = $root.fraynet.replay.v1.Verified.decode(reader, reader.size(), $undefined, _depth + 1, message.verified);
                                message.body = "verified";
                                continue;
                            }
                        case 8: {
                                if (wireType !== 2)
                                    break;
                                message.counterpart = $root.fraynet.replay.v1.Counterpart.decode(reader, reader.size(), $undefined, _depth + 1, message.counterpart);
                                message.body = "counterpart";
                                continue;
                            }
                        case 9: {
                                if (wireType !== 2)
                                    break;
                                message.task = $root.fraynet.replay.v1.Task.decode(reader, reader.size(), $undefined, _depth + 1, message.task);
                                message.body = "task";
                                continue;
                            }
                        case 10: {
                                if (wireType !== 2)
                                    break;
                                message.links = $root.fraynet.replay.v1.Links.decode(reader, reader.size(), $undefined, _depth + 1, message.links);
                                message.body = "links";
                                continue;
                            }
                        case 11: {
                                if (wireType !== 2)
                                    break;
                                message.effect = $root.fraynet.replay.v1.Effect.decode(reader, reader.size(), $undefined, _depth + 1, message.effect);
                                message.body = "effect";
                                continue;
                            }
                        case 12: {
                                if (wireType !== 2)
                                    break;
                                message.letter = $root.fraynet.replay.v1.Letter.decode(reader, reader.size(), $undefined, _depth + 1, message.letter);
                                message.body = "letter";
                                continue;
                            }
                        case 13: {
                                if (wireType !== 2)
                                    break;
                                message.taskDone = $root.fraynet.replay.v1.TaskDone.decode(reader, reader.size(), $undefined, _depth + 1, message.taskDone);
                                message.body = "taskDone";
                                continue;
                            }
                        case 14: {
                                if (wireType !== 1)
                                    break;
                                message.stored = reader.double();
                                message.body = "stored";
                                continue;
                            }
                        case 15: {
                                if (wireType !== 2)
                                    break;
                                message.conditions = $root.fraynet.replay.v1.Conditions.decode(reader, reader.size(), $undefined, _depth + 1, message.conditions);
                                message.body = "conditions";
                                continue;
                            }
                        case 16: {
                                if (wireType !== 2)
                                    break;
                                message.whereabouts = $root.fraynet.replay.v1.Whereabouts.decode(reader, reader.size(), $undefined, _depth + 1, message.whereabouts);
                                message.body = "whereabouts";
                                continue;
                            }
                        case 20: {
                                if (wireType !== 0)
                                    break;
                                message.migrate = reader.uint32();
                                message.body = "migrate";
                                continue;
                            }
                        case 17: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.account = value;
                                else
                                    delete message.account;
                                continue;
                            }
                        case 18: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.mailTick = value;
                                else
                                    delete message.mailTick;
                                continue;
                            }
                        case 19: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.hops = value;
                                else
                                    delete message.hops;
                                continue;
                            }
                        case 21: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.migration = value;
                                else
                                    delete message.migration;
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

                return Arrival;
            })();

            v1.Whereabouts = (function() {

                /**
                 * Properties of a Whereabouts.
                 * @typedef {Object} fraynet.replay.v1.Whereabouts.$Properties
                 * @property {string|null} [account] Whereabouts account
                 * @property {number|null} [region] Whereabouts region
                 * @property {string|null} [components] Whereabouts components
                 * @property {string|null} [rest] Whereabouts rest
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Whereabouts.
                 * @memberof fraynet.replay.v1
                 * @interface IWhereabouts
                 * @augments fraynet.replay.v1.Whereabouts.$Properties
                 * @deprecated Use fraynet.replay.v1.Whereabouts.$Properties instead.
                 */

                /**
                 * Shape of a Whereabouts.
                 * @typedef {fraynet.replay.v1.Whereabouts.$Properties} fraynet.replay.v1.Whereabouts.$Shape
                 */

                /**
                 * Constructs a new Whereabouts.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Whereabouts.
                 * @constructor
                 * @param {fraynet.replay.v1.Whereabouts.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Whereabouts = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Whereabouts account.
                 * @member {string} account
                 * @memberof fraynet.replay.v1.Whereabouts
                 * @instance
                 */
                Whereabouts.prototype.account = "";

                /**
                 * Whereabouts region.
                 * @member {number} region
                 * @memberof fraynet.replay.v1.Whereabouts
                 * @instance
                 */
                Whereabouts.prototype.region = 0;

                /**
                 * Whereabouts components.
                 * @member {string} components
                 * @memberof fraynet.replay.v1.Whereabouts
                 * @instance
                 */
                Whereabouts.prototype.components = "";

                /**
                 * Whereabouts rest.
                 * @member {string} rest
                 * @memberof fraynet.replay.v1.Whereabouts
                 * @instance
                 */
                Whereabouts.prototype.rest = "";

                /**
                 * Encodes the specified Whereabouts message. Does not implicitly {@link fraynet.replay.v1.Whereabouts.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Whereabouts
                 * @static
                 * @param {fraynet.replay.v1.Whereabouts.$Properties} message Whereabouts message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Whereabouts.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.account != null && $Object.hasOwnProperty.call(message, "account") && message.account !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.account);
                    if (message.region != null && $Object.hasOwnProperty.call(message, "region") && message.region !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.region);
                    if (message.components != null && $Object.hasOwnProperty.call(message, "components") && message.components !== "")
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.components);
                    if (message.rest != null && $Object.hasOwnProperty.call(message, "rest") && message.rest !== "")
                        writer.uint32(/* id 4, wireType 2 =*/34).string(message.rest);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Whereabouts message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Whereabouts
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Whereabouts & fraynet.replay.v1.Whereabouts.$Shape} Whereabouts
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Whereabouts.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.Whereabouts();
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
                                    message.account = value;
                                else
                                    delete message.account;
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
                                if ((value = reader.stringVerify()).length)
                                    message.components = value;
                                else
                                    delete message.components;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.rest = value;
                                else
                                    delete message.rest;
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

                return Whereabouts;
            })();

            v1.Join = (function() {

                /**
                 * Properties of a Join.
                 * @typedef {Object} fraynet.replay.v1.Join.$Properties
                 * @property {string|null} [account] Join account
                 * @property {string|null} [session] Join session
                 * @property {number|null} [generation] Join generation
                 * @property {Uint8Array|null} [data] Join data
                 * @property {number|null} [stay] Join stay
                 * @property {number|null} [era] Join era
                 * @property {string|null} [components] Join components
                 * @property {string|null} [ledger] Join ledger
                 * @property {boolean|null} [isNew] Join isNew
                 * @property {boolean|null} [isLost] Join isLost
                 * @property {string|null} [allowances] Join allowances
                 * @property {string|null} [rest] Join rest
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Join.
                 * @memberof fraynet.replay.v1
                 * @interface IJoin
                 * @augments fraynet.replay.v1.Join.$Properties
                 * @deprecated Use fraynet.replay.v1.Join.$Properties instead.
                 */

                /**
                 * Shape of a Join.
                 * @typedef {fraynet.replay.v1.Join.$Properties} fraynet.replay.v1.Join.$Shape
                 */

                /**
                 * Constructs a new Join.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Join.
                 * @constructor
                 * @param {fraynet.replay.v1.Join.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Join = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Join account.
                 * @member {string} account
                 * @memberof fraynet.replay.v1.Join
                 * @instance
                 */
                Join.prototype.account = "";

                /**
                 * Join session.
                 * @member {string} session
                 * @memberof fraynet.replay.v1.Join
                 * @instance
                 */
                Join.prototype.session = "";

                /**
                 * Join generation.
                 * @member {number} generation
                 * @memberof fraynet.replay.v1.Join
                 * @instance
                 */
                Join.prototype.generation = 0;

                /**
                 * Join data.
                 * @member {Uint8Array} data
                 * @memberof fraynet.replay.v1.Join
                 * @instance
                 */
                Join.prototype.data = $util.newBuffer([]);

                /**
                 * Join stay.
                 * @member {number} stay
                 * @memberof fraynet.replay.v1.Join
                 * @instance
                 */
                Join.prototype.stay = 0;

                /**
                 * Join era.
                 * @member {number} era
                 * @memberof fraynet.replay.v1.Join
                 * @instance
                 */
                Join.prototype.era = 0;

                /**
                 * Join components.
                 * @member {string} components
                 * @memberof fraynet.replay.v1.Join
                 * @instance
                 */
                Join.prototype.components = "";

                /**
                 * Join ledger.
                 * @member {string} ledger
                 * @memberof fraynet.replay.v1.Join
                 * @instance
                 */
                Join.prototype.ledger = "";

                /**
                 * Join isNew.
                 * @member {boolean} isNew
                 * @memberof fraynet.replay.v1.Join
                 * @instance
                 */
                Join.prototype.isNew = false;

                /**
                 * Join isLost.
                 * @member {boolean} isLost
                 * @memberof fraynet.replay.v1.Join
                 * @instance
                 */
                Join.prototype.isLost = false;

                /**
                 * Join allowances.
                 * @member {string} allowances
                 * @memberof fraynet.replay.v1.Join
                 * @instance
                 */
                Join.prototype.allowances = "";

                /**
                 * Join rest.
                 * @member {string} rest
                 * @memberof fraynet.replay.v1.Join
                 * @instance
                 */
                Join.prototype.rest = "";

                /**
                 * Encodes the specified Join message. Does not implicitly {@link fraynet.replay.v1.Join.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Join
                 * @static
                 * @param {fraynet.replay.v1.Join.$Properties} message Join message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Join.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.account != null && $Object.hasOwnProperty.call(message, "account") && message.account !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.account);
                    if (message.session != null && $Object.hasOwnProperty.call(message, "session") && message.session !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.session);
                    if (message.generation != null && $Object.hasOwnProperty.call(message, "generation") && message.generation !== 0)
                        writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.generation);
                    if (message.data != null && $Object.hasOwnProperty.call(message, "data") && message.data.length)
                        writer.uint32(/* id 4, wireType 2 =*/34).bytes(message.data);
                    if (message.stay != null && $Object.hasOwnProperty.call(message, "stay") && !$Object.is(message.stay, 0))
                        writer.uint32(/* id 5, wireType 1 =*/41).double(message.stay);
                    if (message.era != null && $Object.hasOwnProperty.call(message, "era") && !$Object.is(message.era, 0))
                        writer.uint32(/* id 6, wireType 1 =*/49).double(message.era);
                    if (message.components != null && $Object.hasOwnProperty.call(message, "components") && message.components !== "")
                        writer.uint32(/* id 7, wireType 2 =*/58).string(message.components);
                    if (message.ledger != null && $Object.hasOwnProperty.call(message, "ledger") && message.ledger !== "")
                        writer.uint32(/* id 8, wireType 2 =*/66).string(message.ledger);
                    if (message.isNew != null && $Object.hasOwnProperty.call(message, "isNew") && message.isNew !== false)
                        writer.uint32(/* id 9, wireType 0 =*/72).bool(message.isNew);
                    if (message.isLost != null && $Object.hasOwnProperty.call(message, "isLost") && message.isLost !== false)
                        writer.uint32(/* id 10, wireType 0 =*/80).bool(message.isLost);
                    if (message.allowances != null && $Object.hasOwnProperty.call(message, "allowances") && message.allowances !== "")
                        writer.uint32(/* id 11, wireType 2 =*/90).string(message.allowances);
                    if (message.rest != null && $Object.hasOwnProperty.call(message, "rest") && message.rest !== "")
                        writer.uint32(/* id 12, wireType 2 =*/98).string(message.rest);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Join message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Join
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Join & fraynet.replay.v1.Join.$Shape} Join
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Join.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.Join();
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
                                    message.account = value;
                                else
                                    delete message.account;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.session = value;
                                else
                                    delete message.session;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.generation = value;
                                else
                                    delete message.generation;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.data = value;
                                else
                                    delete message.data;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.stay = value;
                                else
                                    delete message.stay;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.era = value;
                                else
                                    delete message.era;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.components = value;
                                else
                                    delete message.components;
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
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isNew = value;
                                else
                                    delete message.isNew;
                                continue;
                            }
                        case 10: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isLost = value;
                                else
                                    delete message.isLost;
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
                                if ((value = reader.stringVerify()).length)
                                    message.rest = value;
                                else
                                    delete message.rest;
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

                return Join;
            })();

            v1.Leave = (function() {

                /**
                 * Properties of a Leave.
                 * @typedef {Object} fraynet.replay.v1.Leave.$Properties
                 * @property {string|null} [reason] Leave reason
                 * @property {string|null} [detail] Leave detail
                 * @property {number|null} [banSeconds] Leave banSeconds
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Leave.
                 * @memberof fraynet.replay.v1
                 * @interface ILeave
                 * @augments fraynet.replay.v1.Leave.$Properties
                 * @deprecated Use fraynet.replay.v1.Leave.$Properties instead.
                 */

                /**
                 * Shape of a Leave.
                 * @typedef {fraynet.replay.v1.Leave.$Properties} fraynet.replay.v1.Leave.$Shape
                 */

                /**
                 * Constructs a new Leave.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Leave.
                 * @constructor
                 * @param {fraynet.replay.v1.Leave.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Leave = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Leave reason.
                 * @member {string} reason
                 * @memberof fraynet.replay.v1.Leave
                 * @instance
                 */
                Leave.prototype.reason = "";

                /**
                 * Leave detail.
                 * @member {string} detail
                 * @memberof fraynet.replay.v1.Leave
                 * @instance
                 */
                Leave.prototype.detail = "";

                /**
                 * Leave banSeconds.
                 * @member {number} banSeconds
                 * @memberof fraynet.replay.v1.Leave
                 * @instance
                 */
                Leave.prototype.banSeconds = 0;

                /**
                 * Encodes the specified Leave message. Does not implicitly {@link fraynet.replay.v1.Leave.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Leave
                 * @static
                 * @param {fraynet.replay.v1.Leave.$Properties} message Leave message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Leave.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.reason != null && $Object.hasOwnProperty.call(message, "reason") && message.reason !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.reason);
                    if (message.detail != null && $Object.hasOwnProperty.call(message, "detail") && message.detail !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.detail);
                    if (message.banSeconds != null && $Object.hasOwnProperty.call(message, "banSeconds") && !$Object.is(message.banSeconds, 0))
                        writer.uint32(/* id 3, wireType 1 =*/25).double(message.banSeconds);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Leave message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Leave
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Leave & fraynet.replay.v1.Leave.$Shape} Leave
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Leave.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.Leave();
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
                                    message.reason = value;
                                else
                                    delete message.reason;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.detail = value;
                                else
                                    delete message.detail;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.banSeconds = value;
                                else
                                    delete message.banSeconds;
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

                return Leave;
            })();

            v1.Verified = (function() {

                /**
                 * Properties of a Verified.
                 * @typedef {Object} fraynet.replay.v1.Verified.$Properties
                 * @property {string|null} [components] Verified components
                 * @property {string|null} [ledger] Verified ledger
                 * @property {Array.<number>|null} [pending] Verified pending
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Verified.
                 * @memberof fraynet.replay.v1
                 * @interface IVerified
                 * @augments fraynet.replay.v1.Verified.$Properties
                 * @deprecated Use fraynet.replay.v1.Verified.$Properties instead.
                 */

                /**
                 * Shape of a Verified.
                 * @typedef {fraynet.replay.v1.Verified.$Properties} fraynet.replay.v1.Verified.$Shape
                 */

                /**
                 * Constructs a new Verified.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Verified.
                 * @constructor
                 * @param {fraynet.replay.v1.Verified.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Verified = function (properties) {
                    this.pending = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Verified components.
                 * @member {string} components
                 * @memberof fraynet.replay.v1.Verified
                 * @instance
                 */
                Verified.prototype.components = "";

                /**
                 * Verified ledger.
                 * @member {string} ledger
                 * @memberof fraynet.replay.v1.Verified
                 * @instance
                 */
                Verified.prototype.ledger = "";

                /**
                 * Verified pending.
                 * @member {Array.<number>} pending
                 * @memberof fraynet.replay.v1.Verified
                 * @instance
                 */
                Verified.prototype.pending = $util.emptyArray;

                /**
                 * Encodes the specified Verified message. Does not implicitly {@link fraynet.replay.v1.Verified.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Verified
                 * @static
                 * @param {fraynet.replay.v1.Verified.$Properties} message Verified message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Verified.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.components != null && $Object.hasOwnProperty.call(message, "components") && message.components !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.components);
                    if (message.ledger != null && $Object.hasOwnProperty.call(message, "ledger") && message.ledger !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.ledger);
                    if (message.pending != null && message.pending.length)
                        writer.uint32(/* id 3, wireType 2 =*/26).doubles(message.pending);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Verified message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Verified
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Verified & fraynet.replay.v1.Verified.$Shape} Verified
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Verified.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.Verified();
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
                                    message.components = value;
                                else
                                    delete message.components;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.ledger = value;
                                else
                                    delete message.ledger;
                                continue;
                            }
                        case 3: {
                                if (wireType === 2) {
                                    if (!(message.pending && message.pending.length))
                                        message.pending = [];
                                    reader.doubles(message.pending);
                                    continue;
                                }
                                if (wireType !== 1)
                                    break;
                                if (!(message.pending && message.pending.length))
                                    message.pending = [];
                                message.pending.push(reader.double());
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

                return Verified;
            })();

            v1.Counterpart = (function() {

                /**
                 * Properties of a Counterpart.
                 * @typedef {Object} fraynet.replay.v1.Counterpart.$Properties
                 * @property {string|null} [account] Counterpart account
                 * @property {number|null} [stay] Counterpart stay
                 * @property {boolean|null} [isOnline] Counterpart isOnline
                 * @property {string|null} [ledger] Counterpart ledger
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Counterpart.
                 * @memberof fraynet.replay.v1
                 * @interface ICounterpart
                 * @augments fraynet.replay.v1.Counterpart.$Properties
                 * @deprecated Use fraynet.replay.v1.Counterpart.$Properties instead.
                 */

                /**
                 * Shape of a Counterpart.
                 * @typedef {fraynet.replay.v1.Counterpart.$Properties} fraynet.replay.v1.Counterpart.$Shape
                 */

                /**
                 * Constructs a new Counterpart.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Counterpart.
                 * @constructor
                 * @param {fraynet.replay.v1.Counterpart.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Counterpart = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Counterpart account.
                 * @member {string} account
                 * @memberof fraynet.replay.v1.Counterpart
                 * @instance
                 */
                Counterpart.prototype.account = "";

                /**
                 * Counterpart stay.
                 * @member {number} stay
                 * @memberof fraynet.replay.v1.Counterpart
                 * @instance
                 */
                Counterpart.prototype.stay = 0;

                /**
                 * Counterpart isOnline.
                 * @member {boolean} isOnline
                 * @memberof fraynet.replay.v1.Counterpart
                 * @instance
                 */
                Counterpart.prototype.isOnline = false;

                /**
                 * Counterpart ledger.
                 * @member {string} ledger
                 * @memberof fraynet.replay.v1.Counterpart
                 * @instance
                 */
                Counterpart.prototype.ledger = "";

                /**
                 * Encodes the specified Counterpart message. Does not implicitly {@link fraynet.replay.v1.Counterpart.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Counterpart
                 * @static
                 * @param {fraynet.replay.v1.Counterpart.$Properties} message Counterpart message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Counterpart.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.account != null && $Object.hasOwnProperty.call(message, "account") && message.account !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.account);
                    if (message.stay != null && $Object.hasOwnProperty.call(message, "stay") && !$Object.is(message.stay, 0))
                        writer.uint32(/* id 2, wireType 1 =*/17).double(message.stay);
                    if (message.isOnline != null && $Object.hasOwnProperty.call(message, "isOnline") && message.isOnline !== false)
                        writer.uint32(/* id 3, wireType 0 =*/24).bool(message.isOnline);
                    if (message.ledger != null && $Object.hasOwnProperty.call(message, "ledger") && message.ledger !== "")
                        writer.uint32(/* id 4, wireType 2 =*/34).string(message.ledger);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Counterpart message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Counterpart
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Counterpart & fraynet.replay.v1.Counterpart.$Shape} Counterpart
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Counterpart.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.Counterpart();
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
                                    message.account = value;
                                else
                                    delete message.account;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.stay = value;
                                else
                                    delete message.stay;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isOnline = value;
                                else
                                    delete message.isOnline;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.ledger = value;
                                else
                                    delete message.ledger;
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

                return Counterpart;
            })();

            v1.Task = (function() {

                /**
                 * Properties of a Task.
                 * @typedef {Object} fraynet.replay.v1.Task.$Properties
                 * @property {number|null} [id] Task id
                 * @property {boolean|null} [ok] Task ok
                 * @property {Uint8Array|null} [lanes] Task lanes
                 * @property {string|null} [error] Task error
                 * @property {string|null} [unfit] Task unfit
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Task.
                 * @memberof fraynet.replay.v1
                 * @interface ITask
                 * @augments fraynet.replay.v1.Task.$Properties
                 * @deprecated Use fraynet.replay.v1.Task.$Properties instead.
                 */

                /**
                 * Shape of a Task.
                 * @typedef {fraynet.replay.v1.Task.$Properties} fraynet.replay.v1.Task.$Shape
                 */

                /**
                 * Constructs a new Task.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Task.
                 * @constructor
                 * @param {fraynet.replay.v1.Task.$Properties=} [properties] Properties to set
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
                 * @memberof fraynet.replay.v1.Task
                 * @instance
                 */
                Task.prototype.id = 0;

                /**
                 * Task ok.
                 * @member {boolean} ok
                 * @memberof fraynet.replay.v1.Task
                 * @instance
                 */
                Task.prototype.ok = false;

                /**
                 * Task lanes.
                 * @member {Uint8Array} lanes
                 * @memberof fraynet.replay.v1.Task
                 * @instance
                 */
                Task.prototype.lanes = $util.newBuffer([]);

                /**
                 * Task error.
                 * @member {string} error
                 * @memberof fraynet.replay.v1.Task
                 * @instance
                 */
                Task.prototype.error = "";

                /**
                 * Task unfit.
                 * @member {string} unfit
                 * @memberof fraynet.replay.v1.Task
                 * @instance
                 */
                Task.prototype.unfit = "";

                /**
                 * Encodes the specified Task message. Does not implicitly {@link fraynet.replay.v1.Task.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Task
                 * @static
                 * @param {fraynet.replay.v1.Task.$Properties} message Task message or plain object to encode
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
                    if (message.ok != null && $Object.hasOwnProperty.call(message, "ok") && message.ok !== false)
                        writer.uint32(/* id 2, wireType 0 =*/16).bool(message.ok);
                    if (message.lanes != null && $Object.hasOwnProperty.call(message, "lanes") && message.lanes.length)
                        writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.lanes);
                    if (message.error != null && $Object.hasOwnProperty.call(message, "error") && message.error !== "")
                        writer.uint32(/* id 4, wireType 2 =*/34).string(message.error);
                    if (message.unfit != null && $Object.hasOwnProperty.call(message, "unfit") && message.unfit !== "")
                        writer.uint32(/* id 5, wireType 2 =*/42).string(message.unfit);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Task message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Task
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Task & fraynet.replay.v1.Task.$Shape} Task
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
                    message = _target || new $root.fraynet.replay.v1.Task();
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
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.ok = value;
                                else
                                    delete message.ok;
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
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.error = value;
                                else
                                    delete message.error;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.unfit = value;
                                else
                                    delete message.unfit;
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

            v1.Links = (function() {

                /**
                 * Properties of a Links.
                 * @typedef {Object} fraynet.replay.v1.Links.$Properties
                 * @property {Array.<number>|null} [entities] Links entities
                 * @property {Array.<number>|null} [rttsMs] Links rttsMs
                 * @property {Array.<number>|null} [jittersMs] Links jittersMs
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Links.
                 * @memberof fraynet.replay.v1
                 * @interface ILinks
                 * @augments fraynet.replay.v1.Links.$Properties
                 * @deprecated Use fraynet.replay.v1.Links.$Properties instead.
                 */

                /**
                 * Shape of a Links.
                 * @typedef {fraynet.replay.v1.Links.$Properties} fraynet.replay.v1.Links.$Shape
                 */

                /**
                 * Constructs a new Links.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Links.
                 * @constructor
                 * @param {fraynet.replay.v1.Links.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Links = function (properties) {
                    this.entities = [];
                    this.rttsMs = [];
                    this.jittersMs = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Links entities.
                 * @member {Array.<number>} entities
                 * @memberof fraynet.replay.v1.Links
                 * @instance
                 */
                Links.prototype.entities = $util.emptyArray;

                /**
                 * Links rttsMs.
                 * @member {Array.<number>} rttsMs
                 * @memberof fraynet.replay.v1.Links
                 * @instance
                 */
                Links.prototype.rttsMs = $util.emptyArray;

                /**
                 * Links jittersMs.
                 * @member {Array.<number>} jittersMs
                 * @memberof fraynet.replay.v1.Links
                 * @instance
                 */
                Links.prototype.jittersMs = $util.emptyArray;

                /**
                 * Encodes the specified Links message. Does not implicitly {@link fraynet.replay.v1.Links.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Links
                 * @static
                 * @param {fraynet.replay.v1.Links.$Properties} message Links message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Links.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.entities != null && message.entities.length)
                        writer.uint32(/* id 1, wireType 2 =*/10).doubles(message.entities);
                    if (message.rttsMs != null && message.rttsMs.length)
                        writer.uint32(/* id 2, wireType 2 =*/18).uint32s(message.rttsMs);
                    if (message.jittersMs != null && message.jittersMs.length)
                        writer.uint32(/* id 3, wireType 2 =*/26).uint32s(message.jittersMs);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Links message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Links
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Links & fraynet.replay.v1.Links.$Shape} Links
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Links.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.fraynet.replay.v1.Links();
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
                        case 2: {
                                if (wireType === 2) {
                                    if (!(message.rttsMs && message.rttsMs.length))
                                        message.rttsMs = [];
                                    reader.uint32s(message.rttsMs);
                                    continue;
                                }
                                if (wireType !== 0)
                                    break;
                                if (!(message.rttsMs && message.rttsMs.length))
                                    message.rttsMs = [];
                                message.rttsMs.push(reader.uint32());
                                continue;
                            }
                        case 3: {
                                if (wireType === 2) {
                                    if (!(message.jittersMs && message.jittersMs.length))
                                        message.jittersMs = [];
                                    reader.uint32s(message.jittersMs);
                                    continue;
                                }
                                if (wireType !== 0)
                                    break;
                                if (!(message.jittersMs && message.jittersMs.length))
                                    message.jittersMs = [];
                                message.jittersMs.push(reader.uint32());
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

                return Links;
            })();

            v1.Effect = (function() {

                /**
                 * Properties of an Effect.
                 * @typedef {Object} fraynet.replay.v1.Effect.$Properties
                 * @property {string|null} [name] Effect name
                 * @property {string|null} [shape] Effect shape
                 * @property {Uint8Array|null} [lanes] Effect lanes
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an Effect.
                 * @memberof fraynet.replay.v1
                 * @interface IEffect
                 * @augments fraynet.replay.v1.Effect.$Properties
                 * @deprecated Use fraynet.replay.v1.Effect.$Properties instead.
                 */

                /**
                 * Shape of an Effect.
                 * @typedef {fraynet.replay.v1.Effect.$Properties} fraynet.replay.v1.Effect.$Shape
                 */

                /**
                 * Constructs a new Effect.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents an Effect.
                 * @constructor
                 * @param {fraynet.replay.v1.Effect.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Effect = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Effect name.
                 * @member {string} name
                 * @memberof fraynet.replay.v1.Effect
                 * @instance
                 */
                Effect.prototype.name = "";

                /**
                 * Effect shape.
                 * @member {string} shape
                 * @memberof fraynet.replay.v1.Effect
                 * @instance
                 */
                Effect.prototype.shape = "";

                /**
                 * Effect lanes.
                 * @member {Uint8Array} lanes
                 * @memberof fraynet.replay.v1.Effect
                 * @instance
                 */
                Effect.prototype.lanes = $util.newBuffer([]);

                /**
                 * Encodes the specified Effect message. Does not implicitly {@link fraynet.replay.v1.Effect.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Effect
                 * @static
                 * @param {fraynet.replay.v1.Effect.$Properties} message Effect message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Effect.encode = function (message, writer, _depth) {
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
                 * Decodes an Effect message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Effect
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Effect & fraynet.replay.v1.Effect.$Shape} Effect
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Effect.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.Effect();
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

                return Effect;
            })();

            v1.Letter = (function() {

                /**
                 * Properties of a Letter.
                 * @typedef {Object} fraynet.replay.v1.Letter.$Properties
                 * @property {number|null} [event] Letter event
                 * @property {number|null} [tick] Letter tick
                 * @property {Uint8Array|null} [lanes] Letter lanes
                 * @property {number|null} [source] Letter source
                 * @property {number|null} [visibleTo] Letter visibleTo
                 * @property {number|null} [origin] Letter origin
                 * @property {number|null} [serial] Letter serial
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Letter.
                 * @memberof fraynet.replay.v1
                 * @interface ILetter
                 * @augments fraynet.replay.v1.Letter.$Properties
                 * @deprecated Use fraynet.replay.v1.Letter.$Properties instead.
                 */

                /**
                 * Shape of a Letter.
                 * @typedef {fraynet.replay.v1.Letter.$Properties} fraynet.replay.v1.Letter.$Shape
                 */

                /**
                 * Constructs a new Letter.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a Letter.
                 * @constructor
                 * @param {fraynet.replay.v1.Letter.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Letter = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Letter event.
                 * @member {number} event
                 * @memberof fraynet.replay.v1.Letter
                 * @instance
                 */
                Letter.prototype.event = 0;

                /**
                 * Letter tick.
                 * @member {number} tick
                 * @memberof fraynet.replay.v1.Letter
                 * @instance
                 */
                Letter.prototype.tick = 0;

                /**
                 * Letter lanes.
                 * @member {Uint8Array} lanes
                 * @memberof fraynet.replay.v1.Letter
                 * @instance
                 */
                Letter.prototype.lanes = $util.newBuffer([]);

                /**
                 * Letter source.
                 * @member {number} source
                 * @memberof fraynet.replay.v1.Letter
                 * @instance
                 */
                Letter.prototype.source = 0;

                /**
                 * Letter visibleTo.
                 * @member {number} visibleTo
                 * @memberof fraynet.replay.v1.Letter
                 * @instance
                 */
                Letter.prototype.visibleTo = 0;

                /**
                 * Letter origin.
                 * @member {number} origin
                 * @memberof fraynet.replay.v1.Letter
                 * @instance
                 */
                Letter.prototype.origin = 0;

                /**
                 * Letter serial.
                 * @member {number} serial
                 * @memberof fraynet.replay.v1.Letter
                 * @instance
                 */
                Letter.prototype.serial = 0;

                /**
                 * Encodes the specified Letter message. Does not implicitly {@link fraynet.replay.v1.Letter.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.Letter
                 * @static
                 * @param {fraynet.replay.v1.Letter.$Properties} message Letter message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Letter.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.event != null && $Object.hasOwnProperty.call(message, "event") && message.event !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.event);
                    if (message.tick != null && $Object.hasOwnProperty.call(message, "tick") && !$Object.is(message.tick, 0))
                        writer.uint32(/* id 2, wireType 1 =*/17).double(message.tick);
                    if (message.lanes != null && $Object.hasOwnProperty.call(message, "lanes") && message.lanes.length)
                        writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.lanes);
                    if (message.source != null && $Object.hasOwnProperty.call(message, "source") && !$Object.is(message.source, 0))
                        writer.uint32(/* id 4, wireType 1 =*/33).double(message.source);
                    if (message.visibleTo != null && $Object.hasOwnProperty.call(message, "visibleTo") && message.visibleTo !== 0)
                        writer.uint32(/* id 5, wireType 0 =*/40).sint32(message.visibleTo);
                    if (message.origin != null && $Object.hasOwnProperty.call(message, "origin") && message.origin !== 0)
                        writer.uint32(/* id 6, wireType 0 =*/48).uint32(message.origin);
                    if (message.serial != null && $Object.hasOwnProperty.call(message, "serial") && !$Object.is(message.serial, 0))
                        writer.uint32(/* id 7, wireType 1 =*/57).double(message.serial);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Letter message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.Letter
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.Letter & fraynet.replay.v1.Letter.$Shape} Letter
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Letter.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.Letter();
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
                                    message.event = value;
                                else
                                    delete message.event;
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
                                    message.lanes = value;
                                else
                                    delete message.lanes;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.source = value;
                                else
                                    delete message.source;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.sint32())
                                    message.visibleTo = value;
                                else
                                    delete message.visibleTo;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.origin = value;
                                else
                                    delete message.origin;
                                continue;
                            }
                        case 7: {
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

                return Letter;
            })();

            v1.TaskDone = (function() {

                /**
                 * Properties of a TaskDone.
                 * @typedef {Object} fraynet.replay.v1.TaskDone.$Properties
                 * @property {string|null} [name] TaskDone name
                 * @property {string|null} [data] TaskDone data
                 * @property {string|null} [outcome] TaskDone outcome
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a TaskDone.
                 * @memberof fraynet.replay.v1
                 * @interface ITaskDone
                 * @augments fraynet.replay.v1.TaskDone.$Properties
                 * @deprecated Use fraynet.replay.v1.TaskDone.$Properties instead.
                 */

                /**
                 * Shape of a TaskDone.
                 * @typedef {fraynet.replay.v1.TaskDone.$Properties} fraynet.replay.v1.TaskDone.$Shape
                 */

                /**
                 * Constructs a new TaskDone.
                 * @memberof fraynet.replay.v1
                 * @classdesc Represents a TaskDone.
                 * @constructor
                 * @param {fraynet.replay.v1.TaskDone.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const TaskDone = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * TaskDone name.
                 * @member {string} name
                 * @memberof fraynet.replay.v1.TaskDone
                 * @instance
                 */
                TaskDone.prototype.name = "";

                /**
                 * TaskDone data.
                 * @member {string} data
                 * @memberof fraynet.replay.v1.TaskDone
                 * @instance
                 */
                TaskDone.prototype.data = "";

                /**
                 * TaskDone outcome.
                 * @member {string} outcome
                 * @memberof fraynet.replay.v1.TaskDone
                 * @instance
                 */
                TaskDone.prototype.outcome = "";

                /**
                 * Encodes the specified TaskDone message. Does not implicitly {@link fraynet.replay.v1.TaskDone.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.replay.v1.TaskDone
                 * @static
                 * @param {fraynet.replay.v1.TaskDone.$Properties} message TaskDone message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                TaskDone.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.name);
                    if (message.data != null && $Object.hasOwnProperty.call(message, "data") && message.data !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.data);
                    if (message.outcome != null && $Object.hasOwnProperty.call(message, "outcome") && message.outcome !== "")
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.outcome);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a TaskDone message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.replay.v1.TaskDone
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.replay.v1.TaskDone & fraynet.replay.v1.TaskDone.$Shape} TaskDone
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                TaskDone.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.replay.v1.TaskDone();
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
                                    message.data = value;
                                else
                                    delete message.data;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.outcome = value;
                                else
                                    delete message.outcome;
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

                return TaskDone;
            })();

            return v1;
        })();

        return replay;
    })();

    return fraynet;
})();

export {
  $root as default
};
