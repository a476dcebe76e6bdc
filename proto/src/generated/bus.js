/*eslint-disable block-scoped-var, id-length, no-control-regex, no-magic-numbers, no-mixed-operators, no-prototype-builtins, no-redeclare, no-shadow, no-var, sort-vars, default-case, jsdoc/require-param*/
import $protobuf from "protobufjs/minimal.js";

// Common aliases
const $Reader = $protobuf.Reader, $Writer = $protobuf.Writer, $util = $protobuf.util;
const $Object = $util.global.Object, $undefined = $util.global.undefined, $Error = $util.global.Error, $RangeError = $util.global.RangeError;

// Exported root namespace
const $root = $protobuf.roots["fraynet/bus/v1/bus.proto"] || ($protobuf.roots["fraynet/bus/v1/bus.proto"] = {});

export const fraynet = $root.fraynet = (() => {

    /**
     * Namespace fraynet.
     * @exports fraynet
     * @namespace
     */
    const fraynet = {};

    fraynet.bus = (function() {

        /**
         * Namespace bus.
         * @memberof fraynet
         * @namespace
         */
        const bus = {};

        bus.v1 = (function() {

            /**
             * Namespace v1.
             * @memberof fraynet.bus
             * @namespace
             */
            const v1 = {};

            v1.Envelope = (function() {

                /**
                 * Properties of an Envelope.
                 * @typedef {Object} fraynet.bus.v1.Envelope.$Properties
                 * @property {number|null} [version] Envelope version
                 * @property {string|null} [sender] Envelope sender
                 * @property {fraynet.bus.v1.Part.$Properties|null} [part] Envelope part
                 * @property {fraynet.bus.v1.ZoneBeacon.$Properties|null} [zoneBeacon] Envelope zoneBeacon
                 * @property {fraynet.bus.v1.AoiBeacon.$Properties|null} [aoiBeacon] Envelope aoiBeacon
                 * @property {fraynet.bus.v1.Uplink.$Properties|null} [uplink] Envelope uplink
                 * @property {fraynet.bus.v1.Downlink.$Properties|null} [downlink] Envelope downlink
                 * @property {fraynet.bus.v1.RegionState.$Properties|null} [regionState] Envelope regionState
                 * @property {fraynet.bus.v1.Resync.$Properties|null} [resync] Envelope resync
                 * @property {fraynet.bus.v1.Reports.$Properties|null} [reports] Envelope reports
                 * @property {fraynet.bus.v1.Batches.$Properties|null} [batches] Envelope batches
                 * @property {fraynet.bus.v1.GatewayBeacon.$Properties|null} [gatewayBeacon] Envelope gatewayBeacon
                 * @property {"part"|"zoneBeacon"|"aoiBeacon"|"uplink"|"downlink"|"regionState"|"resync"|"reports"|"batches"|"gatewayBeacon"} [body] Envelope body
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an Envelope.
                 * @memberof fraynet.bus.v1
                 * @interface IEnvelope
                 * @augments fraynet.bus.v1.Envelope.$Properties
                 * @deprecated Use fraynet.bus.v1.Envelope.$Properties instead.
                 */

                /**
                 * Narrowed shape of an Envelope.
                 * @typedef {{
                 *   version?: number|null;
                 *   sender?: string|null;
                 *   part?: fraynet.bus.v1.Part.$Shape|null;
                 *   zoneBeacon?: fraynet.bus.v1.ZoneBeacon.$Shape|null;
                 *   aoiBeacon?: fraynet.bus.v1.AoiBeacon.$Shape|null;
                 *   uplink?: fraynet.bus.v1.Uplink.$Shape|null;
                 *   downlink?: fraynet.bus.v1.Downlink.$Shape|null;
                 *   regionState?: fraynet.bus.v1.RegionState.$Shape|null;
                 *   resync?: fraynet.bus.v1.Resync.$Shape|null;
                 *   reports?: fraynet.bus.v1.Reports.$Shape|null;
                 *   batches?: fraynet.bus.v1.Batches.$Shape|null;
                 *   gatewayBeacon?: fraynet.bus.v1.GatewayBeacon.$Shape|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * } & (
                 *   ({ body?: undefined; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplink?: null; downlink?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null }|{ body?: "part"; part: fraynet.bus.v1.Part.$Shape; zoneBeacon?: null; aoiBeacon?: null; uplink?: null; downlink?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null }|{ body?: "zoneBeacon"; part?: null; zoneBeacon: fraynet.bus.v1.ZoneBeacon.$Shape; aoiBeacon?: null; uplink?: null; downlink?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null }|{ body?: "aoiBeacon"; part?: null; zoneBeacon?: null; aoiBeacon: fraynet.bus.v1.AoiBeacon.$Shape; uplink?: null; downlink?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null }|{ body?: "uplink"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplink: fraynet.bus.v1.Uplink.$Shape; downlink?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null }|{ body?: "downlink"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplink?: null; downlink: fraynet.bus.v1.Downlink.$Shape; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null }|{ body?: "regionState"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplink?: null; downlink?: null; regionState: fraynet.bus.v1.RegionState.$Shape; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null }|{ body?: "resync"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplink?: null; downlink?: null; regionState?: null; resync: fraynet.bus.v1.Resync.$Shape; reports?: null; batches?: null; gatewayBeacon?: null }|{ body?: "reports"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplink?: null; downlink?: null; regionState?: null; resync?: null; reports: fraynet.bus.v1.Reports.$Shape; batches?: null; gatewayBeacon?: null }|{ body?: "batches"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplink?: null; downlink?: null; regionState?: null; resync?: null; reports?: null; batches: fraynet.bus.v1.Batches.$Shape; gatewayBeacon?: null }|{ body?: "gatewayBeacon"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplink?: null; downlink?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon: fraynet.bus.v1.GatewayBeacon.$Shape })
                 * )} fraynet.bus.v1.Envelope.$Shape
                 */

                /**
                 * Constructs a new Envelope.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents an Envelope.
                 * @constructor
                 * @param {fraynet.bus.v1.Envelope.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Envelope = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Envelope version.
                 * @member {number} version
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.version = 0;

                /**
                 * Envelope sender.
                 * @member {string} sender
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.sender = "";

                /**
                 * Envelope part.
                 * @member {fraynet.bus.v1.Part.$Properties|null|undefined} part
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.part = null;

                /**
                 * Envelope zoneBeacon.
                 * @member {fraynet.bus.v1.ZoneBeacon.$Properties|null|undefined} zoneBeacon
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.zoneBeacon = null;

                /**
                 * Envelope aoiBeacon.
                 * @member {fraynet.bus.v1.AoiBeacon.$Properties|null|undefined} aoiBeacon
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.aoiBeacon = null;

                /**
                 * Envelope uplink.
                 * @member {fraynet.bus.v1.Uplink.$Properties|null|undefined} uplink
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.uplink = null;

                /**
                 * Envelope downlink.
                 * @member {fraynet.bus.v1.Downlink.$Properties|null|undefined} downlink
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.downlink = null;

                /**
                 * Envelope regionState.
                 * @member {fraynet.bus.v1.RegionState.$Properties|null|undefined} regionState
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.regionState = null;

                /**
                 * Envelope resync.
                 * @member {fraynet.bus.v1.Resync.$Properties|null|undefined} resync
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.resync = null;

                /**
                 * Envelope reports.
                 * @member {fraynet.bus.v1.Reports.$Properties|null|undefined} reports
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.reports = null;

                /**
                 * Envelope batches.
                 * @member {fraynet.bus.v1.Batches.$Properties|null|undefined} batches
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.batches = null;

                /**
                 * Envelope gatewayBeacon.
                 * @member {fraynet.bus.v1.GatewayBeacon.$Properties|null|undefined} gatewayBeacon
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.gatewayBeacon = null;

                // OneOf field names bound to virtual getters and setters
                let $oneOfFields;

                /**
                 * Envelope body.
                 * @member {"part"|"zoneBeacon"|"aoiBeacon"|"uplink"|"downlink"|"regionState"|"resync"|"reports"|"batches"|"gatewayBeacon"|undefined} body
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                $Object.defineProperty(Envelope.prototype, "body", {
                    get: $util.oneOfGetter($oneOfFields = ["part", "zoneBeacon", "aoiBeacon", "uplink", "downlink", "regionState", "resync", "reports", "batches", "gatewayBeacon"]),
                    set: $util.oneOfSetter($oneOfFields)
                });

                /**
                 * Encodes the specified Envelope message. Does not implicitly {@link fraynet.bus.v1.Envelope.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Envelope
                 * @static
                 * @param {fraynet.bus.v1.Envelope.$Properties} message Envelope message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Envelope.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.version != null && $Object.hasOwnProperty.call(message, "version") && message.version !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.version);
                    if (message.sender != null && $Object.hasOwnProperty.call(message, "sender") && message.sender !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.sender);
                    if (message.part != null && $Object.hasOwnProperty.call(message, "part"))
                        $root.fraynet.bus.v1.Part.encode(message.part, writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                    if (message.zoneBeacon != null && $Object.hasOwnProperty.call(message, "zoneBeacon"))
                        $root.fraynet.bus.v1.ZoneBeacon.encode(message.zoneBeacon, writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                    if (message.aoiBeacon != null && $Object.hasOwnProperty.call(message, "aoiBeacon"))
                        $root.fraynet.bus.v1.AoiBeacon.encode(message.aoiBeacon, writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
                    if (message.uplink != null && $Object.hasOwnProperty.call(message, "uplink"))
                        $root.fraynet.bus.v1.Uplink.encode(message.uplink, writer.uint32(/* id 6, wireType 2 =*/50).fork(), _depth + 1).ldelim();
                    if (message.downlink != null && $Object.hasOwnProperty.call(message, "downlink"))
                        $root.fraynet.bus.v1.Downlink.encode(message.downlink, writer.uint32(/* id 7, wireType 2 =*/58).fork(), _depth + 1).ldelim();
                    if (message.regionState != null && $Object.hasOwnProperty.call(message, "regionState"))
                        $root.fraynet.bus.v1.RegionState.encode(message.regionState, writer.uint32(/* id 8, wireType 2 =*/66).fork(), _depth + 1).ldelim();
                    if (message.resync != null && $Object.hasOwnProperty.call(message, "resync"))
                        $root.fraynet.bus.v1.Resync.encode(message.resync, writer.uint32(/* id 9, wireType 2 =*/74).fork(), _depth + 1).ldelim();
                    if (message.reports != null && $Object.hasOwnProperty.call(message, "reports"))
                        $root.fraynet.bus.v1.Reports.encode(message.reports, writer.uint32(/* id 10, wireType 2 =*/82).fork(), _depth + 1).ldelim();
                    if (message.batches != null && $Object.hasOwnProperty.call(message, "batches"))
                        $root.fraynet.bus.v1.Batches.encode(message.batches, writer.uint32(/* id 11, wireType 2 =*/90).fork(), _depth + 1).ldelim();
                    if (message.gatewayBeacon != null && $Object.hasOwnProperty.call(message, "gatewayBeacon"))
                        $root.fraynet.bus.v1.GatewayBeacon.encode(message.gatewayBeacon, writer.uint32(/* id 12, wireType 2 =*/98).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an Envelope message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Envelope
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Envelope & fraynet.bus.v1.Envelope.$Shape} Envelope
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Envelope.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Envelope();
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
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.sender = value;
                                else
                                    delete message.sender;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                message.part = $root.fraynet.bus.v1.Part.decode(reader, reader.size(), $undefined, _depth + 1, message.part);
                                message.body = "part";
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                message.zoneBeacon = $root.fraynet.bus.v1.ZoneBeacon.decode(reader, reader.size(), $undefined, _depth + 1, message.zoneBeacon);
                                message.body = "zoneBeacon";
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                message.aoiBeacon = $root.fraynet.bus.v1.AoiBeacon.decode(reader, reader.size(), $undefined, _depth + 1, message.aoiBeacon);
                                message.body = "aoiBeacon";
                                continue;
                            }
                        case 6: {
                                if (wireType !== 2)
                                    break;
                                message.uplink = $root.fraynet.bus.v1.Uplink.decode(reader, reader.size(), $undefined, _depth + 1, message.uplink);
                                message.body = "uplink";
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                message.downlink = $root.fraynet.bus.v1.Downlink.decode(reader, reader.size(), $undefined, _depth + 1, message.downlink);
                                message.body = "downlink";
                                continue;
                            }
                        case 8: {
                                if (wireType !== 2)
                                    break;
                                message.regionState = $root.fraynet.bus.v1.RegionState.decode(reader, reader.size(), $undefined, _depth + 1, message.regionState);
                                message.body = "regionState";
                                continue;
                            }
                        case 9: {
                                if (wireType !== 2)
                                    break;
                                message.resync = $root.fraynet.bus.v1.Resync.decode(reader, reader.size(), $undefined, _depth + 1, message.resync);
                                message.body = "resync";
                                continue;
                            }
                        case 10: {
                                if (wireType !== 2)
                                    break;
                                message.reports = $root.fraynet.bus.v1.Reports.decode(reader, reader.size(), $undefined, _depth + 1, message.reports);
                                message.body = "reports";
                                continue;
                            }
                        case 11: {
                                if (wireType !== 2)
                                    break;
                                message.batches = $root.fraynet.bus.v1.Batches.decode(reader, reader.size(), $undefined, _depth + 1, message.batches);
                                message.body = "batches";
                                continue;
                            }
                        case 12: {
                                if (wireType !== 2)
                                    break;
                                message.gatewayBeacon = $root.fraynet.bus.v1.GatewayBeacon.decode(reader, reader.size(), $undefined, _depth + 1, message.gatewayBeacon);
                                message.body = "gatewayBeacon";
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

                return Envelope;
            })();

            v1.Part = (function() {

                /**
                 * Properties of a Part.
                 * @typedef {Object} fraynet.bus.v1.Part.$Properties
                 * @property {number|null} [message] Part message
                 * @property {number|null} [index] Part index
                 * @property {number|null} [count] Part count
                 * @property {Uint8Array|null} [bytes] Part bytes
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Part.
                 * @memberof fraynet.bus.v1
                 * @interface IPart
                 * @augments fraynet.bus.v1.Part.$Properties
                 * @deprecated Use fraynet.bus.v1.Part.$Properties instead.
                 */

                /**
                 * Shape of a Part.
                 * @typedef {fraynet.bus.v1.Part.$Properties} fraynet.bus.v1.Part.$Shape
                 */

                /**
                 * Constructs a new Part.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a Part.
                 * @constructor
                 * @param {fraynet.bus.v1.Part.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Part = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Part message.
                 * @member {number} message
                 * @memberof fraynet.bus.v1.Part
                 * @instance
                 */
                Part.prototype.message = 0;

                /**
                 * Part index.
                 * @member {number} index
                 * @memberof fraynet.bus.v1.Part
                 * @instance
                 */
                Part.prototype.index = 0;

                /**
                 * Part count.
                 * @member {number} count
                 * @memberof fraynet.bus.v1.Part
                 * @instance
                 */
                Part.prototype.count = 0;

                /**
                 * Part bytes.
                 * @member {Uint8Array} bytes
                 * @memberof fraynet.bus.v1.Part
                 * @instance
                 */
                Part.prototype.bytes = $util.newBuffer([]);

                /**
                 * Encodes the specified Part message. Does not implicitly {@link fraynet.bus.v1.Part.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Part
                 * @static
                 * @param {fraynet.bus.v1.Part.$Properties} message Part message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Part.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.message != null && $Object.hasOwnProperty.call(message, "message") && message.message !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.message);
                    if (message.index != null && $Object.hasOwnProperty.call(message, "index") && message.index !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.index);
                    if (message.count != null && $Object.hasOwnProperty.call(message, "count") && message.count !== 0)
                        writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.count);
                    if (message.bytes != null && $Object.hasOwnProperty.call(message, "bytes") && message.bytes.length)
                        writer.uint32(/* id 4, wireType 2 =*/34).bytes(message.bytes);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Part message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Part
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Part & fraynet.bus.v1.Part.$Shape} Part
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Part.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Part();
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
                                    message.message = value;
                                else
                                    delete message.message;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.index = value;
                                else
                                    delete message.index;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.count = value;
                                else
                                    delete message.count;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.bytes = value;
                                else
                                    delete message.bytes;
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

                return Part;
            })();

            v1.ZoneBeacon = (function() {

                /**
                 * Properties of a ZoneBeacon.
                 * @typedef {Object} fraynet.bus.v1.ZoneBeacon.$Properties
                 * @property {number|null} [region] ZoneBeacon region
                 * @property {number|null} [epoch] ZoneBeacon epoch
                 * @property {number|null} [tickTime] ZoneBeacon tickTime
                 * @property {number|null} [tickHz] ZoneBeacon tickHz
                 * @property {number|null} [sendHz] ZoneBeacon sendHz
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a ZoneBeacon.
                 * @memberof fraynet.bus.v1
                 * @interface IZoneBeacon
                 * @augments fraynet.bus.v1.ZoneBeacon.$Properties
                 * @deprecated Use fraynet.bus.v1.ZoneBeacon.$Properties instead.
                 */

                /**
                 * Shape of a ZoneBeacon.
                 * @typedef {fraynet.bus.v1.ZoneBeacon.$Properties} fraynet.bus.v1.ZoneBeacon.$Shape
                 */

                /**
                 * Constructs a new ZoneBeacon.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a ZoneBeacon.
                 * @constructor
                 * @param {fraynet.bus.v1.ZoneBeacon.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const ZoneBeacon = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * ZoneBeacon region.
                 * @member {number} region
                 * @memberof fraynet.bus.v1.ZoneBeacon
                 * @instance
                 */
                ZoneBeacon.prototype.region = 0;

                /**
                 * ZoneBeacon epoch.
                 * @member {number} epoch
                 * @memberof fraynet.bus.v1.ZoneBeacon
                 * @instance
                 */
                ZoneBeacon.prototype.epoch = 0;

                /**
                 * ZoneBeacon tickTime.
                 * @member {number} tickTime
                 * @memberof fraynet.bus.v1.ZoneBeacon
                 * @instance
                 */
                ZoneBeacon.prototype.tickTime = 0;

                /**
                 * ZoneBeacon tickHz.
                 * @member {number} tickHz
                 * @memberof fraynet.bus.v1.ZoneBeacon
                 * @instance
                 */
                ZoneBeacon.prototype.tickHz = 0;

                /**
                 * ZoneBeacon sendHz.
                 * @member {number} sendHz
                 * @memberof fraynet.bus.v1.ZoneBeacon
                 * @instance
                 */
                ZoneBeacon.prototype.sendHz = 0;

                /**
                 * Encodes the specified ZoneBeacon message. Does not implicitly {@link fraynet.bus.v1.ZoneBeacon.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.ZoneBeacon
                 * @static
                 * @param {fraynet.bus.v1.ZoneBeacon.$Properties} message ZoneBeacon message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                ZoneBeacon.encode = function (message, writer, _depth) {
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
                    if (message.tickTime != null && $Object.hasOwnProperty.call(message, "tickTime") && !$Object.is(message.tickTime, 0))
                        writer.uint32(/* id 3, wireType 1 =*/25).double(message.tickTime);
                    if (message.tickHz != null && $Object.hasOwnProperty.call(message, "tickHz") && message.tickHz !== 0)
                        writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.tickHz);
                    if (message.sendHz != null && $Object.hasOwnProperty.call(message, "sendHz") && message.sendHz !== 0)
                        writer.uint32(/* id 5, wireType 0 =*/40).uint32(message.sendHz);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a ZoneBeacon message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.ZoneBeacon
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.ZoneBeacon & fraynet.bus.v1.ZoneBeacon.$Shape} ZoneBeacon
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                ZoneBeacon.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.ZoneBeacon();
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
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.tickTime = value;
                                else
                                    delete message.tickTime;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.tickHz = value;
                                else
                                    delete message.tickHz;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.sendHz = value;
                                else
                                    delete message.sendHz;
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

                return ZoneBeacon;
            })();

            v1.AoiBeacon = (function() {

                /**
                 * Properties of an AoiBeacon.
                 * @typedef {Object} fraynet.bus.v1.AoiBeacon.$Properties
                 * @property {number|null} [viewers] AoiBeacon viewers
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an AoiBeacon.
                 * @memberof fraynet.bus.v1
                 * @interface IAoiBeacon
                 * @augments fraynet.bus.v1.AoiBeacon.$Properties
                 * @deprecated Use fraynet.bus.v1.AoiBeacon.$Properties instead.
                 */

                /**
                 * Shape of an AoiBeacon.
                 * @typedef {fraynet.bus.v1.AoiBeacon.$Properties} fraynet.bus.v1.AoiBeacon.$Shape
                 */

                /**
                 * Constructs a new AoiBeacon.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents an AoiBeacon.
                 * @constructor
                 * @param {fraynet.bus.v1.AoiBeacon.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const AoiBeacon = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * AoiBeacon viewers.
                 * @member {number} viewers
                 * @memberof fraynet.bus.v1.AoiBeacon
                 * @instance
                 */
                AoiBeacon.prototype.viewers = 0;

                /**
                 * Encodes the specified AoiBeacon message. Does not implicitly {@link fraynet.bus.v1.AoiBeacon.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.AoiBeacon
                 * @static
                 * @param {fraynet.bus.v1.AoiBeacon.$Properties} message AoiBeacon message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                AoiBeacon.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.viewers != null && $Object.hasOwnProperty.call(message, "viewers") && message.viewers !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.viewers);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an AoiBeacon message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.AoiBeacon
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.AoiBeacon & fraynet.bus.v1.AoiBeacon.$Shape} AoiBeacon
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                AoiBeacon.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.AoiBeacon();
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
                                    message.viewers = value;
                                else
                                    delete message.viewers;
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

                return AoiBeacon;
            })();

            v1.GatewayBeacon = (function() {

                /**
                 * Properties of a GatewayBeacon.
                 * @typedef {Object} fraynet.bus.v1.GatewayBeacon.$Properties
                 * @property {Array.<string>|null} [addresses] GatewayBeacon addresses
                 * @property {number|null} [connections] GatewayBeacon connections
                 * @property {number|null} [maxConnections] GatewayBeacon maxConnections
                 * @property {boolean|null} [isOpen] GatewayBeacon isOpen
                 * @property {number|null} [tickTime] GatewayBeacon tickTime
                 * @property {number|null} [tickHz] GatewayBeacon tickHz
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a GatewayBeacon.
                 * @memberof fraynet.bus.v1
                 * @interface IGatewayBeacon
                 * @augments fraynet.bus.v1.GatewayBeacon.$Properties
                 * @deprecated Use fraynet.bus.v1.GatewayBeacon.$Properties instead.
                 */

                /**
                 * Shape of a GatewayBeacon.
                 * @typedef {fraynet.bus.v1.GatewayBeacon.$Properties} fraynet.bus.v1.GatewayBeacon.$Shape
                 */

                /**
                 * Constructs a new GatewayBeacon.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a GatewayBeacon.
                 * @constructor
                 * @param {fraynet.bus.v1.GatewayBeacon.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const GatewayBeacon = function (properties) {
                    this.addresses = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * GatewayBeacon addresses.
                 * @member {Array.<string>} addresses
                 * @memberof fraynet.bus.v1.GatewayBeacon
                 * @instance
                 */
                GatewayBeacon.prototype.addresses = $util.emptyArray;

                /**
                 * GatewayBeacon connections.
                 * @member {number} connections
                 * @memberof fraynet.bus.v1.GatewayBeacon
                 * @instance
                 */
                GatewayBeacon.prototype.connections = 0;

                /**
                 * GatewayBeacon maxConnections.
                 * @member {number} maxConnections
                 * @memberof fraynet.bus.v1.GatewayBeacon
                 * @instance
                 */
                GatewayBeacon.prototype.maxConnections = 0;

                /**
                 * GatewayBeacon isOpen.
                 * @member {boolean} isOpen
                 * @memberof fraynet.bus.v1.GatewayBeacon
                 * @instance
                 */
                GatewayBeacon.prototype.isOpen = false;

                /**
                 * GatewayBeacon tickTime.
                 * @member {number} tickTime
                 * @memberof fraynet.bus.v1.GatewayBeacon
                 * @instance
                 */
                GatewayBeacon.prototype.tickTime = 0;

                /**
                 * GatewayBeacon tickHz.
                 * @member {number} tickHz
                 * @memberof fraynet.bus.v1.GatewayBeacon
                 * @instance
                 */
                GatewayBeacon.prototype.tickHz = 0;

                /**
                 * Encodes the specified GatewayBeacon message. Does not implicitly {@link fraynet.bus.v1.GatewayBeacon.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.GatewayBeacon
                 * @static
                 * @param {fraynet.bus.v1.GatewayBeacon.$Properties} message GatewayBeacon message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                GatewayBeacon.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.addresses != null && message.addresses.length)
                        for (let i = 0; i < message.addresses.length; ++i)
                            writer.uint32(/* id 1, wireType 2 =*/10).string(message.addresses[i]);
                    if (message.connections != null && $Object.hasOwnProperty.call(message, "connections") && message.connections !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.connections);
                    if (message.maxConnections != null && $Object.hasOwnProperty.call(message, "maxConnections") && message.maxConnections !== 0)
                        writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.maxConnections);
                    if (message.isOpen != null && $Object.hasOwnProperty.call(message, "isOpen") && message.isOpen !== false)
                        writer.uint32(/* id 4, wireType 0 =*/32).bool(message.isOpen);
                    if (message.tickTime != null && $Object.hasOwnProperty.call(message, "tickTime") && !$Object.is(message.tickTime, 0))
                        writer.uint32(/* id 5, wireType 1 =*/41).double(message.tickTime);
                    if (message.tickHz != null && $Object.hasOwnProperty.call(message, "tickHz") && message.tickHz !== 0)
                        writer.uint32(/* id 6, wireType 0 =*/48).uint32(message.tickHz);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a GatewayBeacon message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.GatewayBeacon
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.GatewayBeacon & fraynet.bus.v1.GatewayBeacon.$Shape} GatewayBeacon
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                GatewayBeacon.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.GatewayBeacon();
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
                                if (!(message.addresses && message.addresses.length))
                                    message.addresses = [];
                                message.addresses.push(reader.stringVerify());
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.connections = value;
                                else
                                    delete message.connections;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.maxConnections = value;
                                else
                                    delete message.maxConnections;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isOpen = value;
                                else
                                    delete message.isOpen;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.tickTime = value;
                                else
                                    delete message.tickTime;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.tickHz = value;
                                else
                                    delete message.tickHz;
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

                return GatewayBeacon;
            })();

            v1.Uplink = (function() {

                /**
                 * Properties of an Uplink.
                 * @typedef {Object} fraynet.bus.v1.Uplink.$Properties
                 * @property {number|null} [stream] Uplink stream
                 * @property {fraynet.bus.v1.StreamSlice.$Properties|null} [slice] Uplink slice
                 * @property {Uint8Array|null} [inputs] Uplink inputs
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an Uplink.
                 * @memberof fraynet.bus.v1
                 * @interface IUplink
                 * @augments fraynet.bus.v1.Uplink.$Properties
                 * @deprecated Use fraynet.bus.v1.Uplink.$Properties instead.
                 */

                /**
                 * Shape of an Uplink.
                 * @typedef {{
                 *   stream?: number|null;
                 *   slice?: fraynet.bus.v1.StreamSlice.$Shape|null;
                 *   inputs?: Uint8Array|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * }} fraynet.bus.v1.Uplink.$Shape
                 */

                /**
                 * Constructs a new Uplink.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents an Uplink.
                 * @constructor
                 * @param {fraynet.bus.v1.Uplink.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Uplink = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Uplink stream.
                 * @member {number} stream
                 * @memberof fraynet.bus.v1.Uplink
                 * @instance
                 */
                Uplink.prototype.stream = 0;

                /**
                 * Uplink slice.
                 * @member {fraynet.bus.v1.StreamSlice.$Properties|null|undefined} slice
                 * @memberof fraynet.bus.v1.Uplink
                 * @instance
                 */
                Uplink.prototype.slice = null;

                /**
                 * Uplink inputs.
                 * @member {Uint8Array} inputs
                 * @memberof fraynet.bus.v1.Uplink
                 * @instance
                 */
                Uplink.prototype.inputs = $util.newBuffer([]);

                /**
                 * Encodes the specified Uplink message. Does not implicitly {@link fraynet.bus.v1.Uplink.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Uplink
                 * @static
                 * @param {fraynet.bus.v1.Uplink.$Properties} message Uplink message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Uplink.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.stream != null && $Object.hasOwnProperty.call(message, "stream") && message.stream !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.stream);
                    if (message.slice != null && $Object.hasOwnProperty.call(message, "slice"))
                        $root.fraynet.bus.v1.StreamSlice.encode(message.slice, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                    if (message.inputs != null && $Object.hasOwnProperty.call(message, "inputs") && message.inputs.length)
                        writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.inputs);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an Uplink message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Uplink
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Uplink & fraynet.bus.v1.Uplink.$Shape} Uplink
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Uplink.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Uplink();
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
                                    message.stream = value;
                                else
                                    delete message.stream;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                message.slice = $root.fraynet.bus.v1.StreamSlice.decode(reader, reader.size(), $undefined, _depth + 1, message.slice);
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.inputs = value;
                                else
                                    delete message.inputs;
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

                return Uplink;
            })();

            v1.Downlink = (function() {

                /**
                 * Properties of a Downlink.
                 * @typedef {Object} fraynet.bus.v1.Downlink.$Properties
                 * @property {number|null} [region] Downlink region
                 * @property {number|null} [epoch] Downlink epoch
                 * @property {number|null} [tick] Downlink tick
                 * @property {number|null} [stream] Downlink stream
                 * @property {boolean|null} [reset] Downlink reset
                 * @property {fraynet.bus.v1.StreamSlice.$Properties|null} [slice] Downlink slice
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Downlink.
                 * @memberof fraynet.bus.v1
                 * @interface IDownlink
                 * @augments fraynet.bus.v1.Downlink.$Properties
                 * @deprecated Use fraynet.bus.v1.Downlink.$Properties instead.
                 */

                /**
                 * Shape of a Downlink.
                 * @typedef {{
                 *   region?: number|null;
                 *   epoch?: number|null;
                 *   tick?: number|null;
                 *   stream?: number|null;
                 *   reset?: boolean|null;
                 *   slice?: fraynet.bus.v1.StreamSlice.$Shape|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * }} fraynet.bus.v1.Downlink.$Shape
                 */

                /**
                 * Constructs a new Downlink.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a Downlink.
                 * @constructor
                 * @param {fraynet.bus.v1.Downlink.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Downlink = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Downlink region.
                 * @member {number} region
                 * @memberof fraynet.bus.v1.Downlink
                 * @instance
                 */
                Downlink.prototype.region = 0;

                /**
                 * Downlink epoch.
                 * @member {number} epoch
                 * @memberof fraynet.bus.v1.Downlink
                 * @instance
                 */
                Downlink.prototype.epoch = 0;

                /**
                 * Downlink tick.
                 * @member {number} tick
                 * @memberof fraynet.bus.v1.Downlink
                 * @instance
                 */
                Downlink.prototype.tick = 0;

                /**
                 * Downlink stream.
                 * @member {number} stream
                 * @memberof fraynet.bus.v1.Downlink
                 * @instance
                 */
                Downlink.prototype.stream = 0;

                /**
                 * Downlink reset.
                 * @member {boolean} reset
                 * @memberof fraynet.bus.v1.Downlink
                 * @instance
                 */
                Downlink.prototype.reset = false;

                /**
                 * Downlink slice.
                 * @member {fraynet.bus.v1.StreamSlice.$Properties|null|undefined} slice
                 * @memberof fraynet.bus.v1.Downlink
                 * @instance
                 */
                Downlink.prototype.slice = null;

                /**
                 * Encodes the specified Downlink message. Does not implicitly {@link fraynet.bus.v1.Downlink.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Downlink
                 * @static
                 * @param {fraynet.bus.v1.Downlink.$Properties} message Downlink message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Downlink.encode = function (message, writer, _depth) {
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
                    if (message.tick != null && $Object.hasOwnProperty.call(message, "tick") && !$Object.is(message.tick, 0))
                        writer.uint32(/* id 3, wireType 1 =*/25).double(message.tick);
                    if (message.stream != null && $Object.hasOwnProperty.call(message, "stream") && message.stream !== 0)
                        writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.stream);
                    if (message.reset != null && $Object.hasOwnProperty.call(message, "reset") && message.reset !== false)
                        writer.uint32(/* id 5, wireType 0 =*/40).bool(message.reset);
                    if (message.slice != null && $Object.hasOwnProperty.call(message, "slice"))
                        $root.fraynet.bus.v1.StreamSlice.encode(message.slice, writer.uint32(/* id 6, wireType 2 =*/50).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Downlink message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Downlink
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Downlink & fraynet.bus.v1.Downlink.$Shape} Downlink
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Downlink.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Downlink();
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
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.tick = value;
                                else
                                    delete message.tick;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.stream = value;
                                else
                                    delete message.stream;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.reset = value;
                                else
                                    delete message.reset;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 2)
                                    break;
                                message.slice = $root.fraynet.bus.v1.StreamSlice.decode(reader, reader.size(), $undefined, _depth + 1, message.slice);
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

                return Downlink;
            })();

            v1.StreamSlice = (function() {

                /**
                 * Properties of a StreamSlice.
                 * @typedef {Object} fraynet.bus.v1.StreamSlice.$Properties
                 * @property {number|null} [first] StreamSlice first
                 * @property {number|null} [ack] StreamSlice ack
                 * @property {Array.<fraynet.bus.v1.SessionEvent.$Properties>|null} [events] StreamSlice events
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a StreamSlice.
                 * @memberof fraynet.bus.v1
                 * @interface IStreamSlice
                 * @augments fraynet.bus.v1.StreamSlice.$Properties
                 * @deprecated Use fraynet.bus.v1.StreamSlice.$Properties instead.
                 */

                /**
                 * Shape of a StreamSlice.
                 * @typedef {{
                 *   first?: number|null;
                 *   ack?: number|null;
                 *   events?: Array.<fraynet.bus.v1.SessionEvent.$Shape>|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * }} fraynet.bus.v1.StreamSlice.$Shape
                 */

                /**
                 * Constructs a new StreamSlice.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a StreamSlice.
                 * @constructor
                 * @param {fraynet.bus.v1.StreamSlice.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const StreamSlice = function (properties) {
                    this.events = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * StreamSlice first.
                 * @member {number} first
                 * @memberof fraynet.bus.v1.StreamSlice
                 * @instance
                 */
                StreamSlice.prototype.first = 0;

                /**
                 * StreamSlice ack.
                 * @member {number} ack
                 * @memberof fraynet.bus.v1.StreamSlice
                 * @instance
                 */
                StreamSlice.prototype.ack = 0;

                /**
                 * StreamSlice events.
                 * @member {Array.<fraynet.bus.v1.SessionEvent.$Properties>} events
                 * @memberof fraynet.bus.v1.StreamSlice
                 * @instance
                 */
                StreamSlice.prototype.events = $util.emptyArray;

                /**
                 * Encodes the specified StreamSlice message. Does not implicitly {@link fraynet.bus.v1.StreamSlice.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.StreamSlice
                 * @static
                 * @param {fraynet.bus.v1.StreamSlice.$Properties} message StreamSlice message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                StreamSlice.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.first != null && $Object.hasOwnProperty.call(message, "first") && !$Object.is(message.first, 0))
                        writer.uint32(/* id 1, wireType 1 =*/9).double(message.first);
                    if (message.ack != null && $Object.hasOwnProperty.call(message, "ack") && !$Object.is(message.ack, 0))
                        writer.uint32(/* id 2, wireType 1 =*/17).double(message.ack);
                    if (message.events != null && message.events.length)
                        for (let i = 0; i < message.events.length; ++i)
                            $root.fraynet.bus.v1.SessionEvent.encode(message.events[i], writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a StreamSlice message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.StreamSlice
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.StreamSlice & fraynet.bus.v1.StreamSlice.$Shape} StreamSlice
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                StreamSlice.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.StreamSlice();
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
                                    message.first = value;
                                else
                                    delete message.first;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.ack = value;
                                else
                                    delete message.ack;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.events && message.events.length))
                                    message.events = [];
                                message.events.push($root.fraynet.bus.v1.SessionEvent.decode(reader, reader.size(), $undefined, _depth + 1));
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

                return StreamSlice;
            })();

            v1.SessionEvent = (function() {

                /**
                 * Properties of a SessionEvent.
                 * @typedef {Object} fraynet.bus.v1.SessionEvent.$Properties
                 * @property {number|null} [connection] SessionEvent connection
                 * @property {fraynet.bus.v1.Join.$Properties|null} [join] SessionEvent join
                 * @property {fraynet.bus.v1.Accept.$Properties|null} [accept] SessionEvent accept
                 * @property {fraynet.bus.v1.Data.$Properties|null} [data] SessionEvent data
                 * @property {fraynet.bus.v1.Close.$Properties|null} [close] SessionEvent close
                 * @property {"join"|"accept"|"data"|"close"} [body] SessionEvent body
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a SessionEvent.
                 * @memberof fraynet.bus.v1
                 * @interface ISessionEvent
                 * @augments fraynet.bus.v1.SessionEvent.$Properties
                 * @deprecated Use fraynet.bus.v1.SessionEvent.$Properties instead.
                 */

                /**
                 * Narrowed shape of a SessionEvent.
                 * @typedef {{
                 *   connection?: number|null;
                 *   join?: fraynet.bus.v1.Join.$Shape|null;
                 *   accept?: fraynet.bus.v1.Accept.$Shape|null;
                 *   data?: fraynet.bus.v1.Data.$Shape|null;
                 *   close?: fraynet.bus.v1.Close.$Shape|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * } & (
                 *   ({ body?: undefined; join?: null; accept?: null; data?: null; close?: null }|{ body?: "join"; join: fraynet.bus.v1.Join.$Shape; accept?: null; data?: null; close?: null }|{ body?: "accept"; join?: null; accept: fraynet.bus.v1.Accept.$Shape; data?: null; close?: null }|{ body?: "data"; join?: null; accept?: null; data: fraynet.bus.v1.Data.$Shape; close?: null }|{ body?: "close"; join?: null; accept?: null; data?: null; close: fraynet.bus.v1.Close.$Shape })
                 * )} fraynet.bus.v1.SessionEvent.$Shape
                 */

                /**
                 * Constructs a new SessionEvent.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a SessionEvent.
                 * @constructor
                 * @param {fraynet.bus.v1.SessionEvent.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const SessionEvent = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * SessionEvent connection.
                 * @member {number} connection
                 * @memberof fraynet.bus.v1.SessionEvent
                 * @instance
                 */
                SessionEvent.prototype.connection = 0;

                /**
                 * SessionEvent join.
                 * @member {fraynet.bus.v1.Join.$Properties|null|undefined} join
                 * @memberof fraynet.bus.v1.SessionEvent
                 * @instance
                 */
                SessionEvent.prototype.join = null;

                /**
                 * SessionEvent accept.
                 * @member {fraynet.bus.v1.Accept.$Properties|null|undefined} accept
                 * @memberof fraynet.bus.v1.SessionEvent
                 * @instance
                 */
                SessionEvent.prototype.accept = null;

                /**
                 * SessionEvent data.
                 * @member {fraynet.bus.v1.Data.$Properties|null|undefined} data
                 * @memberof fraynet.bus.v1.SessionEvent
                 * @instance
                 */
                SessionEvent.prototype.data = null;

                /**
                 * SessionEvent close.
                 * @member {fraynet.bus.v1.Close.$Properties|null|undefined} close
                 * @memberof fraynet.bus.v1.SessionEvent
                 * @instance
                 */
                SessionEvent.prototype.close = null;

                // OneOf field names bound to virtual getters and setters
                let $oneOfFields;

                /**
                 * SessionEvent body.
                 * @member {"join"|"accept"|"data"|"close"|undefined} body
                 * @memberof fraynet.bus.v1.SessionEvent
                 * @instance
                 */
                $Object.defineProperty(SessionEvent.prototype, "body", {
                    get: $util.oneOfGetter($oneOfFields = ["join", "accept", "data", "close"]),
                    set: $util.oneOfSetter($oneOfFields)
                });

                /**
                 * Encodes the specified SessionEvent message. Does not implicitly {@link fraynet.bus.v1.SessionEvent.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.SessionEvent
                 * @static
                 * @param {fraynet.bus.v1.SessionEvent.$Properties} message SessionEvent message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                SessionEvent.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.connection != null && $Object.hasOwnProperty.call(message, "connection") && message.connection !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.connection);
                    if (message.join != null && $Object.hasOwnProperty.call(message, "join"))
                        $root.fraynet.bus.v1.Join.encode(message.join, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                    if (message.accept != null && $Object.hasOwnProperty.call(message, "accept"))
                        $root.fraynet.bus.v1.Accept.encode(message.accept, writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                    if (message.data != null && $Object.hasOwnProperty.call(message, "data"))
                        $root.fraynet.bus.v1.Data.encode(message.data, writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                    if (message.close != null && $Object.hasOwnProperty.call(message, "close"))
                        $root.fraynet.bus.v1.Close.encode(message.close, writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a SessionEvent message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.SessionEvent
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.SessionEvent & fraynet.bus.v1.SessionEvent.$Shape} SessionEvent
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                SessionEvent.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.SessionEvent();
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
                                    message.connection = value;
                                else
                                    delete message.connection;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                message.join = $root.fraynet.bus.v1.Join.decode(reader, reader.size(), $undefined, _depth + 1, message.join);
                                message.body = "join";
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                message.accept = $root.fraynet.bus.v1.Accept.decode(reader, reader.size(), $undefined, _depth + 1, message.accept);
                                message.body = "accept";
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                message.data = $root.fraynet.bus.v1.Data.decode(reader, reader.size(), $undefined, _depth + 1, message.data);
                                message.body = "data";
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                message.close = $root.fraynet.bus.v1.Close.decode(reader, reader.size(), $undefined, _depth + 1, message.close);
                                message.body = "close";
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

                return SessionEvent;
            })();

            v1.Join = (function() {

                /**
                 * Properties of a Join.
                 * @typedef {Object} fraynet.bus.v1.Join.$Properties
                 * @property {string|null} [account] Join account
                 * @property {string|null} [session] Join session
                 * @property {number|null} [generation] Join generation
                 * @property {Uint8Array|null} [data] Join data
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Join.
                 * @memberof fraynet.bus.v1
                 * @interface IJoin
                 * @augments fraynet.bus.v1.Join.$Properties
                 * @deprecated Use fraynet.bus.v1.Join.$Properties instead.
                 */

                /**
                 * Shape of a Join.
                 * @typedef {fraynet.bus.v1.Join.$Properties} fraynet.bus.v1.Join.$Shape
                 */

                /**
                 * Constructs a new Join.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a Join.
                 * @constructor
                 * @param {fraynet.bus.v1.Join.$Properties=} [properties] Properties to set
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
                 * @memberof fraynet.bus.v1.Join
                 * @instance
                 */
                Join.prototype.account = "";

                /**
                 * Join session.
                 * @member {string} session
                 * @memberof fraynet.bus.v1.Join
                 * @instance
                 */
                Join.prototype.session = "";

                /**
                 * Join generation.
                 * @member {number} generation
                 * @memberof fraynet.bus.v1.Join
                 * @instance
                 */
                Join.prototype.generation = 0;

                /**
                 * Join data.
                 * @member {Uint8Array} data
                 * @memberof fraynet.bus.v1.Join
                 * @instance
                 */
                Join.prototype.data = $util.newBuffer([]);

                /**
                 * Encodes the specified Join message. Does not implicitly {@link fraynet.bus.v1.Join.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Join
                 * @static
                 * @param {fraynet.bus.v1.Join.$Properties} message Join message or plain object to encode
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
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Join message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Join
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Join & fraynet.bus.v1.Join.$Shape} Join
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
                    message = _target || new $root.fraynet.bus.v1.Join();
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

            v1.Accept = (function() {

                /**
                 * Properties of an Accept.
                 * @typedef {Object} fraynet.bus.v1.Accept.$Properties
                 * @property {number|null} [entity] Accept entity
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an Accept.
                 * @memberof fraynet.bus.v1
                 * @interface IAccept
                 * @augments fraynet.bus.v1.Accept.$Properties
                 * @deprecated Use fraynet.bus.v1.Accept.$Properties instead.
                 */

                /**
                 * Shape of an Accept.
                 * @typedef {fraynet.bus.v1.Accept.$Properties} fraynet.bus.v1.Accept.$Shape
                 */

                /**
                 * Constructs a new Accept.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents an Accept.
                 * @constructor
                 * @param {fraynet.bus.v1.Accept.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Accept = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Accept entity.
                 * @member {number} entity
                 * @memberof fraynet.bus.v1.Accept
                 * @instance
                 */
                Accept.prototype.entity = 0;

                /**
                 * Encodes the specified Accept message. Does not implicitly {@link fraynet.bus.v1.Accept.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Accept
                 * @static
                 * @param {fraynet.bus.v1.Accept.$Properties} message Accept message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Accept.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.entity != null && $Object.hasOwnProperty.call(message, "entity") && !$Object.is(message.entity, 0))
                        writer.uint32(/* id 1, wireType 1 =*/9).double(message.entity);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an Accept message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Accept
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Accept & fraynet.bus.v1.Accept.$Shape} Accept
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Accept.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Accept();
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

                return Accept;
            })();

            v1.Data = (function() {

                /**
                 * Properties of a Data.
                 * @typedef {Object} fraynet.bus.v1.Data.$Properties
                 * @property {Uint8Array|null} [bytes] Data bytes
                 * @property {boolean|null} [unordered] Data unordered
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Data.
                 * @memberof fraynet.bus.v1
                 * @interface IData
                 * @augments fraynet.bus.v1.Data.$Properties
                 * @deprecated Use fraynet.bus.v1.Data.$Properties instead.
                 */

                /**
                 * Shape of a Data.
                 * @typedef {fraynet.bus.v1.Data.$Properties} fraynet.bus.v1.Data.$Shape
                 */

                /**
                 * Constructs a new Data.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a Data.
                 * @constructor
                 * @param {fraynet.bus.v1.Data.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Data = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Data bytes.
                 * @member {Uint8Array} bytes
                 * @memberof fraynet.bus.v1.Data
                 * @instance
                 */
                Data.prototype.bytes = $util.newBuffer([]);

                /**
                 * Data unordered.
                 * @member {boolean} unordered
                 * @memberof fraynet.bus.v1.Data
                 * @instance
                 */
                Data.prototype.unordered = false;

                /**
                 * Encodes the specified Data message. Does not implicitly {@link fraynet.bus.v1.Data.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Data
                 * @static
                 * @param {fraynet.bus.v1.Data.$Properties} message Data message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Data.encode = function (message, writer, _depth) {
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
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Data message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Data
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Data & fraynet.bus.v1.Data.$Shape} Data
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Data.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Data();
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

                return Data;
            })();

            v1.Close = (function() {

                /**
                 * Properties of a Close.
                 * @typedef {Object} fraynet.bus.v1.Close.$Properties
                 * @property {number|null} [reason] Close reason
                 * @property {string|null} [detail] Close detail
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Close.
                 * @memberof fraynet.bus.v1
                 * @interface IClose
                 * @augments fraynet.bus.v1.Close.$Properties
                 * @deprecated Use fraynet.bus.v1.Close.$Properties instead.
                 */

                /**
                 * Shape of a Close.
                 * @typedef {fraynet.bus.v1.Close.$Properties} fraynet.bus.v1.Close.$Shape
                 */

                /**
                 * Constructs a new Close.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a Close.
                 * @constructor
                 * @param {fraynet.bus.v1.Close.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Close = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Close reason.
                 * @member {number} reason
                 * @memberof fraynet.bus.v1.Close
                 * @instance
                 */
                Close.prototype.reason = 0;

                /**
                 * Close detail.
                 * @member {string} detail
                 * @memberof fraynet.bus.v1.Close
                 * @instance
                 */
                Close.prototype.detail = "";

                /**
                 * Encodes the specified Close message. Does not implicitly {@link fraynet.bus.v1.Close.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Close
                 * @static
                 * @param {fraynet.bus.v1.Close.$Properties} message Close message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Close.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.reason != null && $Object.hasOwnProperty.call(message, "reason") && message.reason !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.reason);
                    if (message.detail != null && $Object.hasOwnProperty.call(message, "detail") && message.detail !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.detail);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Close message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Close
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Close & fraynet.bus.v1.Close.$Shape} Close
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Close.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Close();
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

                return Close;
            })();

            v1.RegionState = (function() {

                /**
                 * Properties of a RegionState.
                 * @typedef {Object} fraynet.bus.v1.RegionState.$Properties
                 * @property {number|null} [region] RegionState region
                 * @property {number|null} [epoch] RegionState epoch
                 * @property {number|null} [tick] RegionState tick
                 * @property {number|null} [sinceTick] RegionState sinceTick
                 * @property {boolean|null} [complete] RegionState complete
                 * @property {string|null} [schemaHash] RegionState schemaHash
                 * @property {Uint8Array|null} [entities] RegionState entities
                 * @property {Uint8Array|null} [players] RegionState players
                 * @property {Uint8Array|null} [events] RegionState events
                 * @property {Array.<number>|null} [despawned] RegionState despawned
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a RegionState.
                 * @memberof fraynet.bus.v1
                 * @interface IRegionState
                 * @augments fraynet.bus.v1.RegionState.$Properties
                 * @deprecated Use fraynet.bus.v1.RegionState.$Properties instead.
                 */

                /**
                 * Shape of a RegionState.
                 * @typedef {fraynet.bus.v1.RegionState.$Properties} fraynet.bus.v1.RegionState.$Shape
                 */

                /**
                 * Constructs a new RegionState.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a RegionState.
                 * @constructor
                 * @param {fraynet.bus.v1.RegionState.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const RegionState = function (properties) {
                    this.despawned = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * RegionState region.
                 * @member {number} region
                 * @memberof fraynet.bus.v1.RegionState
                 * @instance
                 */
                RegionState.prototype.region = 0;

                /**
                 * RegionState epoch.
                 * @member {number} epoch
                 * @memberof fraynet.bus.v1.RegionState
                 * @instance
                 */
                RegionState.prototype.epoch = 0;

                /**
                 * RegionState tick.
                 * @member {number} tick
                 * @memberof fraynet.bus.v1.RegionState
                 * @instance
                 */
                RegionState.prototype.tick = 0;

                /**
                 * RegionState sinceTick.
                 * @member {number} sinceTick
                 * @memberof fraynet.bus.v1.RegionState
                 * @instance
                 */
                RegionState.prototype.sinceTick = 0;

                /**
                 * RegionState complete.
                 * @member {boolean} complete
                 * @memberof fraynet.bus.v1.RegionState
                 * @instance
                 */
                RegionState.prototype.complete = false;

                /**
                 * RegionState schemaHash.
                 * @member {string} schemaHash
                 * @memberof fraynet.bus.v1.RegionState
                 * @instance
                 */
                RegionState.prototype.schemaHash = "";

                /**
                 * RegionState entities.
                 * @member {Uint8Array} entities
                 * @memberof fraynet.bus.v1.RegionState
                 * @instance
                 */
                RegionState.prototype.entities = $util.newBuffer([]);

                /**
                 * RegionState players.
                 * @member {Uint8Array} players
                 * @memberof fraynet.bus.v1.RegionState
                 * @instance
                 */
                RegionState.prototype.players = $util.newBuffer([]);

                /**
                 * RegionState events.
                 * @member {Uint8Array} events
                 * @memberof fraynet.bus.v1.RegionState
                 * @instance
                 */
                RegionState.prototype.events = $util.newBuffer([]);

                /**
                 * RegionState despawned.
                 * @member {Array.<number>} despawned
                 * @memberof fraynet.bus.v1.RegionState
                 * @instance
                 */
                RegionState.prototype.despawned = $util.emptyArray;

                /**
                 * Encodes the specified RegionState message. Does not implicitly {@link fraynet.bus.v1.RegionState.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.RegionState
                 * @static
                 * @param {fraynet.bus.v1.RegionState.$Properties} message RegionState message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                RegionState.encode = function (message, writer, _depth) {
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
                    if (message.tick != null && $Object.hasOwnProperty.call(message, "tick") && !$Object.is(message.tick, 0))
                        writer.uint32(/* id 3, wireType 1 =*/25).double(message.tick);
                    if (message.sinceTick != null && $Object.hasOwnProperty.call(message, "sinceTick") && !$Object.is(message.sinceTick, 0))
                        writer.uint32(/* id 4, wireType 1 =*/33).double(message.sinceTick);
                    if (message.complete != null && $Object.hasOwnProperty.call(message, "complete") && message.complete !== false)
                        writer.uint32(/* id 5, wireType 0 =*/40).bool(message.complete);
                    if (message.schemaHash != null && $Object.hasOwnProperty.call(message, "schemaHash") && message.schemaHash !== "")
                        writer.uint32(/* id 6, wireType 2 =*/50).string(message.schemaHash);
                    if (message.entities != null && $Object.hasOwnProperty.call(message, "entities") && message.entities.length)
                        writer.uint32(/* id 7, wireType 2 =*/58).bytes(message.entities);
                    if (message.players != null && $Object.hasOwnProperty.call(message, "players") && message.players.length)
                        writer.uint32(/* id 8, wireType 2 =*/66).bytes(message.players);
                    if (message.events != null && $Object.hasOwnProperty.call(message, "events") && message.events.length)
                        writer.uint32(/* id 9, wireType 2 =*/74).bytes(message.events);
                    if (message.despawned != null && message.despawned.length)
                        writer.uint32(/* id 10, wireType 2 =*/82).doubles(message.despawned);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a RegionState message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.RegionState
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.RegionState & fraynet.bus.v1.RegionState.$Shape} RegionState
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                RegionState.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.RegionState();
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
                                    message.sinceTick = value;
                                else
                                    delete message.sinceTick;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.complete = value;
                                else
                                    delete message.complete;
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
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.entities = value;
                                else
                                    delete message.entities;
                                continue;
                            }
                        case 8: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.players = value;
                                else
                                    delete message.players;
                                continue;
                            }
                        case 9: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.events = value;
                                else
                                    delete message.events;
                                continue;
                            }
                        case 10: {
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

                return RegionState;
            })();

            v1.Resync = (function() {

                /**
                 * Properties of a Resync.
                 * @typedef {Object} fraynet.bus.v1.Resync.$Properties
                 * @property {number|null} [region] Resync region
                 * @property {number|null} [haveTick] Resync haveTick
                 * @property {boolean|null} [complete] Resync complete
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Resync.
                 * @memberof fraynet.bus.v1
                 * @interface IResync
                 * @augments fraynet.bus.v1.Resync.$Properties
                 * @deprecated Use fraynet.bus.v1.Resync.$Properties instead.
                 */

                /**
                 * Shape of a Resync.
                 * @typedef {fraynet.bus.v1.Resync.$Properties} fraynet.bus.v1.Resync.$Shape
                 */

                /**
                 * Constructs a new Resync.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a Resync.
                 * @constructor
                 * @param {fraynet.bus.v1.Resync.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Resync = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Resync region.
                 * @member {number} region
                 * @memberof fraynet.bus.v1.Resync
                 * @instance
                 */
                Resync.prototype.region = 0;

                /**
                 * Resync haveTick.
                 * @member {number} haveTick
                 * @memberof fraynet.bus.v1.Resync
                 * @instance
                 */
                Resync.prototype.haveTick = 0;

                /**
                 * Resync complete.
                 * @member {boolean} complete
                 * @memberof fraynet.bus.v1.Resync
                 * @instance
                 */
                Resync.prototype.complete = false;

                /**
                 * Encodes the specified Resync message. Does not implicitly {@link fraynet.bus.v1.Resync.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Resync
                 * @static
                 * @param {fraynet.bus.v1.Resync.$Properties} message Resync message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Resync.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.region != null && $Object.hasOwnProperty.call(message, "region") && message.region !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.region);
                    if (message.haveTick != null && $Object.hasOwnProperty.call(message, "haveTick") && !$Object.is(message.haveTick, 0))
                        writer.uint32(/* id 2, wireType 1 =*/17).double(message.haveTick);
                    if (message.complete != null && $Object.hasOwnProperty.call(message, "complete") && message.complete !== false)
                        writer.uint32(/* id 3, wireType 0 =*/24).bool(message.complete);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Resync message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Resync
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Resync & fraynet.bus.v1.Resync.$Shape} Resync
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Resync.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Resync();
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
                                    message.haveTick = value;
                                else
                                    delete message.haveTick;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.complete = value;
                                else
                                    delete message.complete;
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

                return Resync;
            })();

            v1.Reports = (function() {

                /**
                 * Properties of a Reports.
                 * @typedef {Object} fraynet.bus.v1.Reports.$Properties
                 * @property {Uint8Array|null} [viewers] Reports viewers
                 * @property {number|null} [maxBatchBytes] Reports maxBatchBytes
                 * @property {number|null} [overheadBytes] Reports overheadBytes
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Reports.
                 * @memberof fraynet.bus.v1
                 * @interface IReports
                 * @augments fraynet.bus.v1.Reports.$Properties
                 * @deprecated Use fraynet.bus.v1.Reports.$Properties instead.
                 */

                /**
                 * Shape of a Reports.
                 * @typedef {fraynet.bus.v1.Reports.$Properties} fraynet.bus.v1.Reports.$Shape
                 */

                /**
                 * Constructs a new Reports.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a Reports.
                 * @constructor
                 * @param {fraynet.bus.v1.Reports.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Reports = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Reports viewers.
                 * @member {Uint8Array} viewers
                 * @memberof fraynet.bus.v1.Reports
                 * @instance
                 */
                Reports.prototype.viewers = $util.newBuffer([]);

                /**
                 * Reports maxBatchBytes.
                 * @member {number} maxBatchBytes
                 * @memberof fraynet.bus.v1.Reports
                 * @instance
                 */
                Reports.prototype.maxBatchBytes = 0;

                /**
                 * Reports overheadBytes.
                 * @member {number} overheadBytes
                 * @memberof fraynet.bus.v1.Reports
                 * @instance
                 */
                Reports.prototype.overheadBytes = 0;

                /**
                 * Encodes the specified Reports message. Does not implicitly {@link fraynet.bus.v1.Reports.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Reports
                 * @static
                 * @param {fraynet.bus.v1.Reports.$Properties} message Reports message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Reports.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.viewers != null && $Object.hasOwnProperty.call(message, "viewers") && message.viewers.length)
                        writer.uint32(/* id 1, wireType 2 =*/10).bytes(message.viewers);
                    if (message.maxBatchBytes != null && $Object.hasOwnProperty.call(message, "maxBatchBytes") && message.maxBatchBytes !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.maxBatchBytes);
                    if (message.overheadBytes != null && $Object.hasOwnProperty.call(message, "overheadBytes") && message.overheadBytes !== 0)
                        writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.overheadBytes);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Reports message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Reports
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Reports & fraynet.bus.v1.Reports.$Shape} Reports
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Reports.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Reports();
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
                                    message.viewers = value;
                                else
                                    delete message.viewers;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.maxBatchBytes = value;
                                else
                                    delete message.maxBatchBytes;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.overheadBytes = value;
                                else
                                    delete message.overheadBytes;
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

                return Reports;
            })();

            v1.Batches = (function() {

                /**
                 * Properties of a Batches.
                 * @typedef {Object} fraynet.bus.v1.Batches.$Properties
                 * @property {number|null} [tick] Batches tick
                 * @property {Uint8Array|null} [pieces] Batches pieces
                 * @property {Uint8Array|null} [pieceEnds] Batches pieceEnds
                 * @property {Uint8Array|null} [rows] Batches rows
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Batches.
                 * @memberof fraynet.bus.v1
                 * @interface IBatches
                 * @augments fraynet.bus.v1.Batches.$Properties
                 * @deprecated Use fraynet.bus.v1.Batches.$Properties instead.
                 */

                /**
                 * Shape of a Batches.
                 * @typedef {fraynet.bus.v1.Batches.$Properties} fraynet.bus.v1.Batches.$Shape
                 */

                /**
                 * Constructs a new Batches.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a Batches.
                 * @constructor
                 * @param {fraynet.bus.v1.Batches.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Batches = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Batches tick.
                 * @member {number} tick
                 * @memberof fraynet.bus.v1.Batches
                 * @instance
                 */
                Batches.prototype.tick = 0;

                /**
                 * Batches pieces.
                 * @member {Uint8Array} pieces
                 * @memberof fraynet.bus.v1.Batches
                 * @instance
                 */
                Batches.prototype.pieces = $util.newBuffer([]);

                /**
                 * Batches pieceEnds.
                 * @member {Uint8Array} pieceEnds
                 * @memberof fraynet.bus.v1.Batches
                 * @instance
                 */
                Batches.prototype.pieceEnds = $util.newBuffer([]);

                /**
                 * Batches rows.
                 * @member {Uint8Array} rows
                 * @memberof fraynet.bus.v1.Batches
                 * @instance
                 */
                Batches.prototype.rows = $util.newBuffer([]);

                /**
                 * Encodes the specified Batches message. Does not implicitly {@link fraynet.bus.v1.Batches.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Batches
                 * @static
                 * @param {fraynet.bus.v1.Batches.$Properties} message Batches message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Batches.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.tick != null && $Object.hasOwnProperty.call(message, "tick") && !$Object.is(message.tick, 0))
                        writer.uint32(/* id 1, wireType 1 =*/9).double(message.tick);
                    if (message.pieces != null && $Object.hasOwnProperty.call(message, "pieces") && message.pieces.length)
                        writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.pieces);
                    if (message.pieceEnds != null && $Object.hasOwnProperty.call(message, "pieceEnds") && message.pieceEnds.length)
                        writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.pieceEnds);
                    if (message.rows != null && $Object.hasOwnProperty.call(message, "rows") && message.rows.length)
                        writer.uint32(/* id 4, wireType 2 =*/34).bytes(message.rows);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Batches message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Batches
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Batches & fraynet.bus.v1.Batches.$Shape} Batches
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Batches.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Batches();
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
                                if ((value = reader.bytes()).length)
                                    message.pieces = value;
                                else
                                    delete message.pieces;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.pieceEnds = value;
                                else
                                    delete message.pieceEnds;
                                continue;
                            }
                        case 4: {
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

                return Batches;
            })();

            return v1;
        })();

        return bus;
    })();

    return fraynet;
})();

export {
  $root as default
};
