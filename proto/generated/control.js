/*eslint-disable block-scoped-var, id-length, no-control-regex, no-magic-numbers, no-mixed-operators, no-prototype-builtins, no-redeclare, no-shadow, no-var, sort-vars, default-case, jsdoc/require-param*/
import $protobuf from "protobufjs/minimal.js";

// Common aliases
const $Reader = $protobuf.Reader, $Writer = $protobuf.Writer, $util = $protobuf.util;
const $Object = $util.global.Object, $undefined = $util.global.undefined, $Error = $util.global.Error, $RangeError = $util.global.RangeError;

// Exported root namespace
const $root = $protobuf.roots["fraynet/controlbus/v1/control_bus.proto"] || ($protobuf.roots["fraynet/controlbus/v1/control_bus.proto"] = {});

export const fraynet = $root.fraynet = (() => {

    /**
     * Namespace fraynet.
     * @exports fraynet
     * @namespace
     */
    const fraynet = {};

    fraynet.controlbus = (function() {

        /**
         * Namespace controlbus.
         * @memberof fraynet
         * @namespace
         */
        const controlbus = {};

        controlbus.v1 = (function() {

            /**
             * Namespace v1.
             * @memberof fraynet.controlbus
             * @namespace
             */
            const v1 = {};

            v1.Envelope = (function() {

                /**
                 * Properties of an Envelope.
                 * @typedef {Object} fraynet.controlbus.v1.Envelope.$Properties
                 * @property {number|null} [version] Envelope version
                 * @property {string|null} [sender] Envelope sender
                 * @property {fraynet.controlbus.v1.Hello.$Properties|null} [hello] Envelope hello
                 * @property {fraynet.controlbus.v1.Question.$Properties|null} [question] Envelope question
                 * @property {fraynet.controlbus.v1.Answer.$Properties|null} [answer] Envelope answer
                 * @property {"hello"|"question"|"answer"} [body] Envelope body
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an Envelope.
                 * @memberof fraynet.controlbus.v1
                 * @interface IEnvelope
                 * @augments fraynet.controlbus.v1.Envelope.$Properties
                 * @deprecated Use fraynet.controlbus.v1.Envelope.$Properties instead.
                 */

                /**
                 * Narrowed shape of an Envelope.
                 * @typedef {{
                 *   version?: number|null;
                 *   sender?: string|null;
                 *   hello?: fraynet.controlbus.v1.Hello.$Shape|null;
                 *   question?: fraynet.controlbus.v1.Question.$Shape|null;
                 *   answer?: fraynet.controlbus.v1.Answer.$Shape|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * } & (
                 *   ({ body?: undefined; hello?: null; question?: null; answer?: null }|{ body?: "hello"; hello: fraynet.controlbus.v1.Hello.$Shape; question?: null; answer?: null }|{ body?: "question"; hello?: null; question: fraynet.controlbus.v1.Question.$Shape; answer?: null }|{ body?: "answer"; hello?: null; question?: null; answer: fraynet.controlbus.v1.Answer.$Shape })
                 * )} fraynet.controlbus.v1.Envelope.$Shape
                 */

                /**
                 * Constructs a new Envelope.
                 * @memberof fraynet.controlbus.v1
                 * @classdesc Represents an Envelope.
                 * @constructor
                 * @param {fraynet.controlbus.v1.Envelope.$Properties=} [properties] Properties to set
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
                 * @memberof fraynet.controlbus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.version = 0;

                /**
                 * Envelope sender.
                 * @member {string} sender
                 * @memberof fraynet.controlbus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.sender = "";

                /**
                 * Envelope hello.
                 * @member {fraynet.controlbus.v1.Hello.$Properties|null|undefined} hello
                 * @memberof fraynet.controlbus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.hello = null;

                /**
                 * Envelope question.
                 * @member {fraynet.controlbus.v1.Question.$Properties|null|undefined} question
                 * @memberof fraynet.controlbus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.question = null;

                /**
                 * Envelope answer.
                 * @member {fraynet.controlbus.v1.Answer.$Properties|null|undefined} answer
                 * @memberof fraynet.controlbus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.answer = null;

                // OneOf field names bound to virtual getters and setters
                let $oneOfFields;

                /**
                 * Envelope body.
                 * @member {"hello"|"question"|"answer"|undefined} body
                 * @memberof fraynet.controlbus.v1.Envelope
                 * @instance
                 */
                $Object.defineProperty(Envelope.prototype, "body", {
                    get: $util.oneOfGetter($oneOfFields = ["hello", "question", "answer"]),
                    set: $util.oneOfSetter($oneOfFields)
                });

                /**
                 * Encodes the specified Envelope message. Does not implicitly {@link fraynet.controlbus.v1.Envelope.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.controlbus.v1.Envelope
                 * @static
                 * @param {fraynet.controlbus.v1.Envelope.$Properties} message Envelope message or plain object to encode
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
                    if (message.hello != null && $Object.hasOwnProperty.call(message, "hello"))
                        $root.fraynet.controlbus.v1.Hello.encode(message.hello, writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                    if (message.question != null && $Object.hasOwnProperty.call(message, "question"))
                        $root.fraynet.controlbus.v1.Question.encode(message.question, writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                    if (message.answer != null && $Object.hasOwnProperty.call(message, "answer"))
                        $root.fraynet.controlbus.v1.Answer.encode(message.answer, writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an Envelope message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.controlbus.v1.Envelope
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.controlbus.v1.Envelope & fraynet.controlbus.v1.Envelope.$Shape} Envelope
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
                    message = _target || new $root.fraynet.controlbus.v1.Envelope();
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
                                message.hello = $root.fraynet.controlbus.v1.Hello.decode(reader, reader.size(), $undefined, _depth + 1, message.hello);
                                message.body = "hello";
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                message.question = $root.fraynet.controlbus.v1.Question.decode(reader, reader.size(), $undefined, _depth + 1, message.question);
                                message.body = "question";
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                message.answer = $root.fraynet.controlbus.v1.Answer.decode(reader, reader.size(), $undefined, _depth + 1, message.answer);
                                message.body = "answer";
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

            v1.Hello = (function() {

                /**
                 * Properties of a Hello.
                 * @typedef {Object} fraynet.controlbus.v1.Hello.$Properties
                 * @property {string|null} [role] Hello role
                 * @property {boolean|null} [isLeaving] Hello isLeaving
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Hello.
                 * @memberof fraynet.controlbus.v1
                 * @interface IHello
                 * @augments fraynet.controlbus.v1.Hello.$Properties
                 * @deprecated Use fraynet.controlbus.v1.Hello.$Properties instead.
                 */

                /**
                 * Shape of a Hello.
                 * @typedef {fraynet.controlbus.v1.Hello.$Properties} fraynet.controlbus.v1.Hello.$Shape
                 */

                /**
                 * Constructs a new Hello.
                 * @memberof fraynet.controlbus.v1
                 * @classdesc Represents a Hello.
                 * @constructor
                 * @param {fraynet.controlbus.v1.Hello.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Hello = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Hello role.
                 * @member {string} role
                 * @memberof fraynet.controlbus.v1.Hello
                 * @instance
                 */
                Hello.prototype.role = "";

                /**
                 * Hello isLeaving.
                 * @member {boolean} isLeaving
                 * @memberof fraynet.controlbus.v1.Hello
                 * @instance
                 */
                Hello.prototype.isLeaving = false;

                /**
                 * Encodes the specified Hello message. Does not implicitly {@link fraynet.controlbus.v1.Hello.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.controlbus.v1.Hello
                 * @static
                 * @param {fraynet.controlbus.v1.Hello.$Properties} message Hello message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Hello.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.role != null && $Object.hasOwnProperty.call(message, "role") && message.role !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.role);
                    if (message.isLeaving != null && $Object.hasOwnProperty.call(message, "isLeaving") && message.isLeaving !== false)
                        writer.uint32(/* id 2, wireType 0 =*/16).bool(message.isLeaving);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Hello message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.controlbus.v1.Hello
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.controlbus.v1.Hello & fraynet.controlbus.v1.Hello.$Shape} Hello
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Hello.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.controlbus.v1.Hello();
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
                                    message.role = value;
                                else
                                    delete message.role;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isLeaving = value;
                                else
                                    delete message.isLeaving;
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

                return Hello;
            })();

            v1.Question = (function() {

                /**
                 * Properties of a Question.
                 * @typedef {Object} fraynet.controlbus.v1.Question.$Properties
                 * @property {number|null} [number] Question number
                 * @property {fraynet.controlbus.v1.Question.Kind|null} [kind] Question kind
                 * @property {string|null} [audience] Question audience
                 * @property {string|null} [account] Question account
                 * @property {string|null} [detail] Question detail
                 * @property {number|null} [seconds] Question seconds
                 * @property {string|null} [copyId] Question copyId
                 * @property {number|null} [offset] Question offset
                 * @property {number|null} [totalBytes] Question totalBytes
                 * @property {Uint8Array|null} [piece] Question piece
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Question.
                 * @memberof fraynet.controlbus.v1
                 * @interface IQuestion
                 * @augments fraynet.controlbus.v1.Question.$Properties
                 * @deprecated Use fraynet.controlbus.v1.Question.$Properties instead.
                 */

                /**
                 * Shape of a Question.
                 * @typedef {fraynet.controlbus.v1.Question.$Properties} fraynet.controlbus.v1.Question.$Shape
                 */

                /**
                 * Constructs a new Question.
                 * @memberof fraynet.controlbus.v1
                 * @classdesc Represents a Question.
                 * @constructor
                 * @param {fraynet.controlbus.v1.Question.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Question = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Question number.
                 * @member {number} number
                 * @memberof fraynet.controlbus.v1.Question
                 * @instance
                 */
                Question.prototype.number = 0;

                /**
                 * Question kind.
                 * @member {fraynet.controlbus.v1.Question.Kind} kind
                 * @memberof fraynet.controlbus.v1.Question
                 * @instance
                 */
                Question.prototype.kind = 0;

                /**
                 * Question audience.
                 * @member {string} audience
                 * @memberof fraynet.controlbus.v1.Question
                 * @instance
                 */
                Question.prototype.audience = "";

                /**
                 * Question account.
                 * @member {string} account
                 * @memberof fraynet.controlbus.v1.Question
                 * @instance
                 */
                Question.prototype.account = "";

                /**
                 * Question detail.
                 * @member {string} detail
                 * @memberof fraynet.controlbus.v1.Question
                 * @instance
                 */
                Question.prototype.detail = "";

                /**
                 * Question seconds.
                 * @member {number} seconds
                 * @memberof fraynet.controlbus.v1.Question
                 * @instance
                 */
                Question.prototype.seconds = 0;

                /**
                 * Question copyId.
                 * @member {string} copyId
                 * @memberof fraynet.controlbus.v1.Question
                 * @instance
                 */
                Question.prototype.copyId = "";

                /**
                 * Question offset.
                 * @member {number} offset
                 * @memberof fraynet.controlbus.v1.Question
                 * @instance
                 */
                Question.prototype.offset = 0;

                /**
                 * Question totalBytes.
                 * @member {number} totalBytes
                 * @memberof fraynet.controlbus.v1.Question
                 * @instance
                 */
                Question.prototype.totalBytes = 0;

                /**
                 * Question piece.
                 * @member {Uint8Array} piece
                 * @memberof fraynet.controlbus.v1.Question
                 * @instance
                 */
                Question.prototype.piece = $util.newBuffer([]);

                /**
                 * Encodes the specified Question message. Does not implicitly {@link fraynet.controlbus.v1.Question.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.controlbus.v1.Question
                 * @static
                 * @param {fraynet.controlbus.v1.Question.$Properties} message Question message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Question.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.number != null && $Object.hasOwnProperty.call(message, "number") && message.number !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.number);
                    if (message.kind != null && $Object.hasOwnProperty.call(message, "kind") && message.kind !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).int32(message.kind);
                    if (message.audience != null && $Object.hasOwnProperty.call(message, "audience") && message.audience !== "")
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.audience);
                    if (message.account != null && $Object.hasOwnProperty.call(message, "account") && message.account !== "")
                        writer.uint32(/* id 4, wireType 2 =*/34).string(message.account);
                    if (message.detail != null && $Object.hasOwnProperty.call(message, "detail") && message.detail !== "")
                        writer.uint32(/* id 5, wireType 2 =*/42).string(message.detail);
                    if (message.seconds != null && $Object.hasOwnProperty.call(message, "seconds") && message.seconds !== 0)
                        writer.uint32(/* id 6, wireType 0 =*/48).uint32(message.seconds);
                    if (message.copyId != null && $Object.hasOwnProperty.call(message, "copyId") && message.copyId !== "")
                        writer.uint32(/* id 7, wireType 2 =*/58).string(message.copyId);
                    if (message.offset != null && $Object.hasOwnProperty.call(message, "offset") && message.offset !== 0)
                        writer.uint32(/* id 8, wireType 0 =*/64).uint32(message.offset);
                    if (message.totalBytes != null && $Object.hasOwnProperty.call(message, "totalBytes") && message.totalBytes !== 0)
                        writer.uint32(/* id 9, wireType 0 =*/72).uint32(message.totalBytes);
                    if (message.piece != null && $Object.hasOwnProperty.call(message, "piece") && message.piece.length)
                        writer.uint32(/* id 10, wireType 2 =*/82).bytes(message.piece);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Question message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.controlbus.v1.Question
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.controlbus.v1.Question & fraynet.controlbus.v1.Question.$Shape} Question
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Question.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.controlbus.v1.Question();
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
                                    message.number = value;
                                else
                                    delete message.number;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.int32())
                                    message.kind = value;
                                else
                                    delete message.kind;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.audience = value;
                                else
                                    delete message.audience;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.account = value;
                                else
                                    delete message.account;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.detail = value;
                                else
                                    delete message.detail;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.seconds = value;
                                else
                                    delete message.seconds;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.copyId = value;
                                else
                                    delete message.copyId;
                                continue;
                            }
                        case 8: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.offset = value;
                                else
                                    delete message.offset;
                                continue;
                            }
                        case 9: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.totalBytes = value;
                                else
                                    delete message.totalBytes;
                                continue;
                            }
                        case 10: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.piece = value;
                                else
                                    delete message.piece;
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

                /**
                 * Kind enum.
                 * @name fraynet.controlbus.v1.Question.Kind
                 * @enum {number}
                 * @property {number} KIND_UNSPECIFIED=0 KIND_UNSPECIFIED value
                 * @property {number} KIND_STATUS=1 KIND_STATUS value
                 * @property {number} KIND_PLAYER=2 KIND_PLAYER value
                 * @property {number} KIND_KICK=3 KIND_KICK value
                 * @property {number} KIND_BAN=4 KIND_BAN value
                 * @property {number} KIND_DRAIN=5 KIND_DRAIN value
                 * @property {number} KIND_RELOAD=6 KIND_RELOAD value
                 * @property {number} KIND_FOLLOW=7 KIND_FOLLOW value
                 * @property {number} KIND_EXPORT=8 KIND_EXPORT value
                 * @property {number} KIND_DOWNLOAD=9 KIND_DOWNLOAD value
                 * @property {number} KIND_UPLOAD=10 KIND_UPLOAD value
                 * @property {number} KIND_IMPORT=11 KIND_IMPORT value
                 */
                Question.Kind = (function() {
                    const valuesById = $Object.create(null), values = $Object.create(valuesById);
                    values[valuesById[0] = "KIND_UNSPECIFIED"] = 0;
                    values[valuesById[1] = "KIND_STATUS"] = 1;
                    values[valuesById[2] = "KIND_PLAYER"] = 2;
                    values[valuesById[3] = "KIND_KICK"] = 3;
                    values[valuesById[4] = "KIND_BAN"] = 4;
                    values[valuesById[5] = "KIND_DRAIN"] = 5;
                    values[valuesById[6] = "KIND_RELOAD"] = 6;
                    values[valuesById[7] = "KIND_FOLLOW"] = 7;
                    values[valuesById[8] = "KIND_EXPORT"] = 8;
                    values[valuesById[9] = "KIND_DOWNLOAD"] = 9;
                    values[valuesById[10] = "KIND_UPLOAD"] = 10;
                    values[valuesById[11] = "KIND_IMPORT"] = 11;
                    return values;
                })();

                return Question;
            })();

            v1.Answer = (function() {

                /**
                 * Properties of an Answer.
                 * @typedef {Object} fraynet.controlbus.v1.Answer.$Properties
                 * @property {number|null} [number] Answer number
                 * @property {string|null} [error] Answer error
                 * @property {fraynet.control.v1.Process.$Properties|null} [process] Answer process
                 * @property {fraynet.control.v1.PlayerView.$Properties|null} [player] Answer player
                 * @property {boolean|null} [kicked] Answer kicked
                 * @property {string|null} [refusal] Answer refusal
                 * @property {number|null} [totalBytes] Answer totalBytes
                 * @property {Uint8Array|null} [piece] Answer piece
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an Answer.
                 * @memberof fraynet.controlbus.v1
                 * @interface IAnswer
                 * @augments fraynet.controlbus.v1.Answer.$Properties
                 * @deprecated Use fraynet.controlbus.v1.Answer.$Properties instead.
                 */

                /**
                 * Shape of an Answer.
                 * @typedef {{
                 *   number?: number|null;
                 *   error?: string|null;
                 *   process?: fraynet.control.v1.Process.$Shape|null;
                 *   player?: fraynet.control.v1.PlayerView.$Shape|null;
                 *   kicked?: boolean|null;
                 *   refusal?: string|null;
                 *   totalBytes?: number|null;
                 *   piece?: Uint8Array|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * }} fraynet.controlbus.v1.Answer.$Shape
                 */

                /**
                 * Constructs a new Answer.
                 * @memberof fraynet.controlbus.v1
                 * @classdesc Represents an Answer.
                 * @constructor
                 * @param {fraynet.controlbus.v1.Answer.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Answer = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Answer number.
                 * @member {number} number
                 * @memberof fraynet.controlbus.v1.Answer
                 * @instance
                 */
                Answer.prototype.number = 0;

                /**
                 * Answer error.
                 * @member {string} error
                 * @memberof fraynet.controlbus.v1.Answer
                 * @instance
                 */
                Answer.prototype.error = "";

                /**
                 * Answer process.
                 * @member {fraynet.control.v1.Process.$Properties|null|undefined} process
                 * @memberof fraynet.controlbus.v1.Answer
                 * @instance
                 */
                Answer.prototype.process = null;

                /**
                 * Answer player.
                 * @member {fraynet.control.v1.PlayerView.$Properties|null|undefined} player
                 * @memberof fraynet.controlbus.v1.Answer
                 * @instance
                 */
                Answer.prototype.player = null;

                /**
                 * Answer kicked.
                 * @member {boolean} kicked
                 * @memberof fraynet.controlbus.v1.Answer
                 * @instance
                 */
                Answer.prototype.kicked = false;

                /**
                 * Answer refusal.
                 * @member {string} refusal
                 * @memberof fraynet.controlbus.v1.Answer
                 * @instance
                 */
                Answer.prototype.refusal = "";

                /**
                 * Answer totalBytes.
                 * @member {number} totalBytes
                 * @memberof fraynet.controlbus.v1.Answer
                 * @instance
                 */
                Answer.prototype.totalBytes = 0;

                /**
                 * Answer piece.
                 * @member {Uint8Array} piece
                 * @memberof fraynet.controlbus.v1.Answer
                 * @instance
                 */
                Answer.prototype.piece = $util.newBuffer([]);

                /**
                 * Encodes the specified Answer message. Does not implicitly {@link fraynet.controlbus.v1.Answer.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.controlbus.v1.Answer
                 * @static
                 * @param {fraynet.controlbus.v1.Answer.$Properties} message Answer message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Answer.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.number != null && $Object.hasOwnProperty.call(message, "number") && message.number !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.number);
                    if (message.error != null && $Object.hasOwnProperty.call(message, "error") && message.error !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.error);
                    if (message.process != null && $Object.hasOwnProperty.call(message, "process"))
                        $root.fraynet.control.v1.Process.encode(message.process, writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                    if (message.player != null && $Object.hasOwnProperty.call(message, "player"))
                        $root.fraynet.control.v1.PlayerView.encode(message.player, writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                    if (message.kicked != null && $Object.hasOwnProperty.call(message, "kicked") && message.kicked !== false)
                        writer.uint32(/* id 5, wireType 0 =*/40).bool(message.kicked);
                    if (message.refusal != null && $Object.hasOwnProperty.call(message, "refusal") && message.refusal !== "")
                        writer.uint32(/* id 6, wireType 2 =*/50).string(message.refusal);
                    if (message.totalBytes != null && $Object.hasOwnProperty.call(message, "totalBytes") && message.totalBytes !== 0)
                        writer.uint32(/* id 7, wireType 0 =*/56).uint32(message.totalBytes);
                    if (message.piece != null && $Object.hasOwnProperty.call(message, "piece") && message.piece.length)
                        writer.uint32(/* id 8, wireType 2 =*/66).bytes(message.piece);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an Answer message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.controlbus.v1.Answer
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.controlbus.v1.Answer & fraynet.controlbus.v1.Answer.$Shape} Answer
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Answer.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.controlbus.v1.Answer();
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
                                    message.number = value;
                                else
                                    delete message.number;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.error = value;
                                else
                                    delete message.error;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                message.process = $root.fraynet.control.v1.Process.decode(reader, reader.size(), $undefined, _depth + 1, message.process);
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                message.player = $root.fraynet.control.v1.PlayerView.decode(reader, reader.size(), $undefined, _depth + 1, message.player);
                                continue;
                            }
                        case 5: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.kicked = value;
                                else
                                    delete message.kicked;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.refusal = value;
                                else
                                    delete message.refusal;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.totalBytes = value;
                                else
                                    delete message.totalBytes;
                                continue;
                            }
                        case 8: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.piece = value;
                                else
                                    delete message.piece;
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

                return Answer;
            })();

            return v1;
        })();

        return controlbus;
    })();

    fraynet.control = (function() {

        /**
         * Namespace control.
         * @memberof fraynet
         * @namespace
         */
        const control = {};

        control.v1 = (function() {

            /**
             * Namespace v1.
             * @memberof fraynet.control
             * @namespace
             */
            const v1 = {};

            v1.Fact = (function() {

                /**
                 * Properties of a Fact.
                 * @typedef {Object} fraynet.control.v1.Fact.$Properties
                 * @property {string|null} [name] Fact name
                 * @property {string|null} [text] Fact text
                 * @property {number|null} [number] Fact number
                 * @property {boolean|null} [flag] Fact flag
                 * @property {"text"|"number"|"flag"} [value] Fact value
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Fact.
                 * @memberof fraynet.control.v1
                 * @interface IFact
                 * @augments fraynet.control.v1.Fact.$Properties
                 * @deprecated Use fraynet.control.v1.Fact.$Properties instead.
                 */

                /**
                 * Narrowed shape of a Fact.
                 * @typedef {{
                 *   name?: string|null;
                 *   text?: string|null;
                 *   number?: number|null;
                 *   flag?: boolean|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * } & (
                 *   ({ value?: undefined; text?: null; number?: null; flag?: null }|{ value?: "text"; text: string; number?: null; flag?: null }|{ value?: "number"; text?: null; number: number; flag?: null }|{ value?: "flag"; text?: null; number?: null; flag: boolean })
                 * )} fraynet.control.v1.Fact.$Shape
                 */

                /**
                 * Constructs a new Fact.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents a Fact.
                 * @constructor
                 * @param {fraynet.control.v1.Fact.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Fact = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Fact name.
                 * @member {string} name
                 * @memberof fraynet.control.v1.Fact
                 * @instance
                 */
                Fact.prototype.name = "";

                /**
                 * Fact text.
                 * @member {string|null|undefined} text
                 * @memberof fraynet.control.v1.Fact
                 * @instance
                 */
                Fact.prototype.text = null;

                /**
                 * Fact number.
                 * @member {number|null|undefined} number
                 * @memberof fraynet.control.v1.Fact
                 * @instance
                 */
                Fact.prototype.number = null;

                /**
                 * Fact flag.
                 * @member {boolean|null|undefined} flag
                 * @memberof fraynet.control.v1.Fact
                 * @instance
                 */
                Fact.prototype.flag = null;

                // OneOf field names bound to virtual getters and setters
                let $oneOfFields;

                /**
                 * Fact value.
                 * @member {"text"|"number"|"flag"|undefined} value
                 * @memberof fraynet.control.v1.Fact
                 * @instance
                 */
                $Object.defineProperty(Fact.prototype, "value", {
                    get: $util.oneOfGetter($oneOfFields = ["text", "number", "flag"]),
                    set: $util.oneOfSetter($oneOfFields)
                });

                /**
                 * Encodes the specified Fact message. Does not implicitly {@link fraynet.control.v1.Fact.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.Fact
                 * @static
                 * @param {fraynet.control.v1.Fact.$Properties} message Fact message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Fact.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.name);
                    if (message.text != null && $Object.hasOwnProperty.call(message, "text"))
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.text);
                    if (message.number != null && $Object.hasOwnProperty.call(message, "number"))
                        writer.uint32(/* id 3, wireType 1 =*/25).double(message.number);
                    if (message.flag != null && $Object.hasOwnProperty.call(message, "flag"))
                        writer.uint32(/* id 4, wireType 0 =*/32).bool(message.flag);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Fact message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.Fact
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.Fact & fraynet.control.v1.Fact.$Shape} Fact
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Fact.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.Fact();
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
                                message.text = reader.stringVerify();
                                message.value = "text";
                                continue;
                            }
                        case 3: {
                                if (wireType !== 1)
                                    break;
                                message.number = reader.double();
                                message.value = "number";
                                continue;
                            }
                        case 4: {
                                if (wireType !== 0)
                                    break;
                                message.flag = reader.bool();
                                message.value = "flag";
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

                return Fact;
            })();

            v1.Process = (function() {

                /**
                 * Properties of a Process.
                 * @typedef {Object} fraynet.control.v1.Process.$Properties
                 * @property {string|null} [id] Process id
                 * @property {string|null} [role] Process role
                 * @property {string|null} [host] Process host
                 * @property {number|null} [pid] Process pid
                 * @property {boolean|null} [ready] Process ready
                 * @property {boolean|null} [draining] Process draining
                 * @property {Array.<fraynet.control.v1.Fact.$Properties>|null} [facts] Process facts
                 * @property {Array.<fraynet.control.v1.Fact.$Properties>|null} [gauges] Process gauges
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Process.
                 * @memberof fraynet.control.v1
                 * @interface IProcess
                 * @augments fraynet.control.v1.Process.$Properties
                 * @deprecated Use fraynet.control.v1.Process.$Properties instead.
                 */

                /**
                 * Shape of a Process.
                 * @typedef {{
                 *   id?: string|null;
                 *   role?: string|null;
                 *   host?: string|null;
                 *   pid?: number|null;
                 *   ready?: boolean|null;
                 *   draining?: boolean|null;
                 *   facts?: Array.<fraynet.control.v1.Fact.$Shape>|null;
                 *   gauges?: Array.<fraynet.control.v1.Fact.$Shape>|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * }} fraynet.control.v1.Process.$Shape
                 */

                /**
                 * Constructs a new Process.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents a Process.
                 * @constructor
                 * @param {fraynet.control.v1.Process.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Process = function (properties) {
                    this.facts = [];
                    this.gauges = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Process id.
                 * @member {string} id
                 * @memberof fraynet.control.v1.Process
                 * @instance
                 */
                Process.prototype.id = "";

                /**
                 * Process role.
                 * @member {string} role
                 * @memberof fraynet.control.v1.Process
                 * @instance
                 */
                Process.prototype.role = "";

                /**
                 * Process host.
                 * @member {string} host
                 * @memberof fraynet.control.v1.Process
                 * @instance
                 */
                Process.prototype.host = "";

                /**
                 * Process pid.
                 * @member {number} pid
                 * @memberof fraynet.control.v1.Process
                 * @instance
                 */
                Process.prototype.pid = 0;

                /**
                 * Process ready.
                 * @member {boolean} ready
                 * @memberof fraynet.control.v1.Process
                 * @instance
                 */
                Process.prototype.ready = false;

                /**
                 * Process draining.
                 * @member {boolean} draining
                 * @memberof fraynet.control.v1.Process
                 * @instance
                 */
                Process.prototype.draining = false;

                /**
                 * Process facts.
                 * @member {Array.<fraynet.control.v1.Fact.$Properties>} facts
                 * @memberof fraynet.control.v1.Process
                 * @instance
                 */
                Process.prototype.facts = $util.emptyArray;

                /**
                 * Process gauges.
                 * @member {Array.<fraynet.control.v1.Fact.$Properties>} gauges
                 * @memberof fraynet.control.v1.Process
                 * @instance
                 */
                Process.prototype.gauges = $util.emptyArray;

                /**
                 * Encodes the specified Process message. Does not implicitly {@link fraynet.control.v1.Process.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.Process
                 * @static
                 * @param {fraynet.control.v1.Process.$Properties} message Process message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Process.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.id);
                    if (message.role != null && $Object.hasOwnProperty.call(message, "role") && message.role !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.role);
                    if (message.host != null && $Object.hasOwnProperty.call(message, "host") && message.host !== "")
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.host);
                    if (message.pid != null && $Object.hasOwnProperty.call(message, "pid") && message.pid !== 0)
                        writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.pid);
                    if (message.ready != null && $Object.hasOwnProperty.call(message, "ready") && message.ready !== false)
                        writer.uint32(/* id 5, wireType 0 =*/40).bool(message.ready);
                    if (message.draining != null && $Object.hasOwnProperty.call(message, "draining") && message.draining !== false)
                        writer.uint32(/* id 6, wireType 0 =*/48).bool(message.draining);
                    if (message.facts != null && message.facts.length)
                        for (let i = 0; i < message.facts.length; ++i)
                            $root.fraynet.control.v1.Fact.encode(message.facts[i], writer.uint32(/* id 7, wireType 2 =*/58).fork(), _depth + 1).ldelim();
                    if (message.gauges != null && message.gauges.length)
                        for (let i = 0; i < message.gauges.length; ++i)
                            $root.fraynet.control.v1.Fact.encode(message.gauges[i], writer.uint32(/* id 8, wireType 2 =*/66).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Process message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.Process
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.Process & fraynet.control.v1.Process.$Shape} Process
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Process.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.Process();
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
                                    message.role = value;
                                else
                                    delete message.role;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.host = value;
                                else
                                    delete message.host;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.pid = value;
                                else
                                    delete message.pid;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.ready = value;
                                else
                                    delete message.ready;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.draining = value;
                                else
                                    delete message.draining;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.facts && message.facts.length))
                                    message.facts = [];
                                message.facts.push($root.fraynet.control.v1.Fact.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 8: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.gauges && message.gauges.length))
                                    message.gauges = [];
                                message.gauges.push($root.fraynet.control.v1.Fact.decode(reader, reader.size(), $undefined, _depth + 1));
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

                return Process;
            })();

            v1.StatusRequest = (function() {

                /**
                 * Properties of a StatusRequest.
                 * @typedef {Object} fraynet.control.v1.StatusRequest.$Properties
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a StatusRequest.
                 * @memberof fraynet.control.v1
                 * @interface IStatusRequest
                 * @augments fraynet.control.v1.StatusRequest.$Properties
                 * @deprecated Use fraynet.control.v1.StatusRequest.$Properties instead.
                 */

                /**
                 * Shape of a StatusRequest.
                 * @typedef {fraynet.control.v1.StatusRequest.$Properties} fraynet.control.v1.StatusRequest.$Shape
                 */

                /**
                 * Constructs a new StatusRequest.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents a StatusRequest.
                 * @constructor
                 * @param {fraynet.control.v1.StatusRequest.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const StatusRequest = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Encodes the specified StatusRequest message. Does not implicitly {@link fraynet.control.v1.StatusRequest.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.StatusRequest
                 * @static
                 * @param {fraynet.control.v1.StatusRequest.$Properties} message StatusRequest message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                StatusRequest.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a StatusRequest message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.StatusRequest
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.StatusRequest & fraynet.control.v1.StatusRequest.$Shape} StatusRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                StatusRequest.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.StatusRequest();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        reader.skipType(tag & 7, _depth, tag);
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

                return StatusRequest;
            })();

            v1.StatusResponse = (function() {

                /**
                 * Properties of a StatusResponse.
                 * @typedef {Object} fraynet.control.v1.StatusResponse.$Properties
                 * @property {Array.<fraynet.control.v1.Process.$Properties>|null} [processes] StatusResponse processes
                 * @property {Array.<string>|null} [silent] StatusResponse silent
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a StatusResponse.
                 * @memberof fraynet.control.v1
                 * @interface IStatusResponse
                 * @augments fraynet.control.v1.StatusResponse.$Properties
                 * @deprecated Use fraynet.control.v1.StatusResponse.$Properties instead.
                 */

                /**
                 * Shape of a StatusResponse.
                 * @typedef {{
                 *   processes?: Array.<fraynet.control.v1.Process.$Shape>|null;
                 *   silent?: Array.<string>|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * }} fraynet.control.v1.StatusResponse.$Shape
                 */

                /**
                 * Constructs a new StatusResponse.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents a StatusResponse.
                 * @constructor
                 * @param {fraynet.control.v1.StatusResponse.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const StatusResponse = function (properties) {
                    this.processes = [];
                    this.silent = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * StatusResponse processes.
                 * @member {Array.<fraynet.control.v1.Process.$Properties>} processes
                 * @memberof fraynet.control.v1.StatusResponse
                 * @instance
                 */
                StatusResponse.prototype.processes = $util.emptyArray;

                /**
                 * StatusResponse silent.
                 * @member {Array.<string>} silent
                 * @memberof fraynet.control.v1.StatusResponse
                 * @instance
                 */
                StatusResponse.prototype.silent = $util.emptyArray;

                /**
                 * Encodes the specified StatusResponse message. Does not implicitly {@link fraynet.control.v1.StatusResponse.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.StatusResponse
                 * @static
                 * @param {fraynet.control.v1.StatusResponse.$Properties} message StatusResponse message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                StatusResponse.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.processes != null && message.processes.length)
                        for (let i = 0; i < message.processes.length; ++i)
                            $root.fraynet.control.v1.Process.encode(message.processes[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                    if (message.silent != null && message.silent.length)
                        for (let i = 0; i < message.silent.length; ++i)
                            writer.uint32(/* id 2, wireType 2 =*/18).string(message.silent[i]);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a StatusResponse message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.StatusResponse
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.StatusResponse & fraynet.control.v1.StatusResponse.$Shape} StatusResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                StatusResponse.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.StatusResponse();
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
                                if (!(message.processes && message.processes.length))
                                    message.processes = [];
                                message.processes.push($root.fraynet.control.v1.Process.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.silent && message.silent.length))
                                    message.silent = [];
                                message.silent.push(reader.stringVerify());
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

                return StatusResponse;
            })();

            v1.GetPlayerRequest = (function() {

                /**
                 * Properties of a GetPlayerRequest.
                 * @typedef {Object} fraynet.control.v1.GetPlayerRequest.$Properties
                 * @property {string|null} [account] GetPlayerRequest account
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a GetPlayerRequest.
                 * @memberof fraynet.control.v1
                 * @interface IGetPlayerRequest
                 * @augments fraynet.control.v1.GetPlayerRequest.$Properties
                 * @deprecated Use fraynet.control.v1.GetPlayerRequest.$Properties instead.
                 */

                /**
                 * Shape of a GetPlayerRequest.
                 * @typedef {fraynet.control.v1.GetPlayerRequest.$Properties} fraynet.control.v1.GetPlayerRequest.$Shape
                 */

                /**
                 * Constructs a new GetPlayerRequest.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents a GetPlayerRequest.
                 * @constructor
                 * @param {fraynet.control.v1.GetPlayerRequest.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const GetPlayerRequest = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * GetPlayerRequest account.
                 * @member {string} account
                 * @memberof fraynet.control.v1.GetPlayerRequest
                 * @instance
                 */
                GetPlayerRequest.prototype.account = "";

                /**
                 * Encodes the specified GetPlayerRequest message. Does not implicitly {@link fraynet.control.v1.GetPlayerRequest.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.GetPlayerRequest
                 * @static
                 * @param {fraynet.control.v1.GetPlayerRequest.$Properties} message GetPlayerRequest message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                GetPlayerRequest.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.account != null && $Object.hasOwnProperty.call(message, "account") && message.account !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.account);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a GetPlayerRequest message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.GetPlayerRequest
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.GetPlayerRequest & fraynet.control.v1.GetPlayerRequest.$Shape} GetPlayerRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                GetPlayerRequest.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.GetPlayerRequest();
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

                return GetPlayerRequest;
            })();

            v1.PlayerView = (function() {

                /**
                 * Properties of a PlayerView.
                 * @typedef {Object} fraynet.control.v1.PlayerView.$Properties
                 * @property {string|null} [processId] PlayerView processId
                 * @property {string|null} [role] PlayerView role
                 * @property {Array.<fraynet.control.v1.Fact.$Properties>|null} [facts] PlayerView facts
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a PlayerView.
                 * @memberof fraynet.control.v1
                 * @interface IPlayerView
                 * @augments fraynet.control.v1.PlayerView.$Properties
                 * @deprecated Use fraynet.control.v1.PlayerView.$Properties instead.
                 */

                /**
                 * Shape of a PlayerView.
                 * @typedef {{
                 *   processId?: string|null;
                 *   role?: string|null;
                 *   facts?: Array.<fraynet.control.v1.Fact.$Shape>|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * }} fraynet.control.v1.PlayerView.$Shape
                 */

                /**
                 * Constructs a new PlayerView.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents a PlayerView.
                 * @constructor
                 * @param {fraynet.control.v1.PlayerView.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const PlayerView = function (properties) {
                    this.facts = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * PlayerView processId.
                 * @member {string} processId
                 * @memberof fraynet.control.v1.PlayerView
                 * @instance
                 */
                PlayerView.prototype.processId = "";

                /**
                 * PlayerView role.
                 * @member {string} role
                 * @memberof fraynet.control.v1.PlayerView
                 * @instance
                 */
                PlayerView.prototype.role = "";

                /**
                 * PlayerView facts.
                 * @member {Array.<fraynet.control.v1.Fact.$Properties>} facts
                 * @memberof fraynet.control.v1.PlayerView
                 * @instance
                 */
                PlayerView.prototype.facts = $util.emptyArray;

                /**
                 * Encodes the specified PlayerView message. Does not implicitly {@link fraynet.control.v1.PlayerView.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.PlayerView
                 * @static
                 * @param {fraynet.control.v1.PlayerView.$Properties} message PlayerView message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                PlayerView.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.processId != null && $Object.hasOwnProperty.call(message, "processId") && message.processId !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.processId);
                    if (message.role != null && $Object.hasOwnProperty.call(message, "role") && message.role !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.role);
                    if (message.facts != null && message.facts.length)
                        for (let i = 0; i < message.facts.length; ++i)
                            $root.fraynet.control.v1.Fact.encode(message.facts[i], writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a PlayerView message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.PlayerView
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.PlayerView & fraynet.control.v1.PlayerView.$Shape} PlayerView
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                PlayerView.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.PlayerView();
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
                                    message.processId = value;
                                else
                                    delete message.processId;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.role = value;
                                else
                                    delete message.role;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.facts && message.facts.length))
                                    message.facts = [];
                                message.facts.push($root.fraynet.control.v1.Fact.decode(reader, reader.size(), $undefined, _depth + 1));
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

                return PlayerView;
            })();

            v1.GetPlayerResponse = (function() {

                /**
                 * Properties of a GetPlayerResponse.
                 * @typedef {Object} fraynet.control.v1.GetPlayerResponse.$Properties
                 * @property {Array.<fraynet.control.v1.PlayerView.$Properties>|null} [views] GetPlayerResponse views
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a GetPlayerResponse.
                 * @memberof fraynet.control.v1
                 * @interface IGetPlayerResponse
                 * @augments fraynet.control.v1.GetPlayerResponse.$Properties
                 * @deprecated Use fraynet.control.v1.GetPlayerResponse.$Properties instead.
                 */

                /**
                 * Shape of a GetPlayerResponse.
                 * @typedef {{
                 *   views?: Array.<fraynet.control.v1.PlayerView.$Shape>|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * }} fraynet.control.v1.GetPlayerResponse.$Shape
                 */

                /**
                 * Constructs a new GetPlayerResponse.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents a GetPlayerResponse.
                 * @constructor
                 * @param {fraynet.control.v1.GetPlayerResponse.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const GetPlayerResponse = function (properties) {
                    this.views = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * GetPlayerResponse views.
                 * @member {Array.<fraynet.control.v1.PlayerView.$Properties>} views
                 * @memberof fraynet.control.v1.GetPlayerResponse
                 * @instance
                 */
                GetPlayerResponse.prototype.views = $util.emptyArray;

                /**
                 * Encodes the specified GetPlayerResponse message. Does not implicitly {@link fraynet.control.v1.GetPlayerResponse.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.GetPlayerResponse
                 * @static
                 * @param {fraynet.control.v1.GetPlayerResponse.$Properties} message GetPlayerResponse message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                GetPlayerResponse.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.views != null && message.views.length)
                        for (let i = 0; i < message.views.length; ++i)
                            $root.fraynet.control.v1.PlayerView.encode(message.views[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a GetPlayerResponse message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.GetPlayerResponse
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.GetPlayerResponse & fraynet.control.v1.GetPlayerResponse.$Shape} GetPlayerResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                GetPlayerResponse.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.GetPlayerResponse();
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
                                if (!(message.views && message.views.length))
                                    message.views = [];
                                message.views.push($root.fraynet.control.v1.PlayerView.decode(reader, reader.size(), $undefined, _depth + 1));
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

                return GetPlayerResponse;
            })();

            v1.TracePlayerRequest = (function() {

                /**
                 * Properties of a TracePlayerRequest.
                 * @typedef {Object} fraynet.control.v1.TracePlayerRequest.$Properties
                 * @property {string|null} [account] TracePlayerRequest account
                 * @property {number|null} [seconds] TracePlayerRequest seconds
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a TracePlayerRequest.
                 * @memberof fraynet.control.v1
                 * @interface ITracePlayerRequest
                 * @augments fraynet.control.v1.TracePlayerRequest.$Properties
                 * @deprecated Use fraynet.control.v1.TracePlayerRequest.$Properties instead.
                 */

                /**
                 * Shape of a TracePlayerRequest.
                 * @typedef {fraynet.control.v1.TracePlayerRequest.$Properties} fraynet.control.v1.TracePlayerRequest.$Shape
                 */

                /**
                 * Constructs a new TracePlayerRequest.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents a TracePlayerRequest.
                 * @constructor
                 * @param {fraynet.control.v1.TracePlayerRequest.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const TracePlayerRequest = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * TracePlayerRequest account.
                 * @member {string} account
                 * @memberof fraynet.control.v1.TracePlayerRequest
                 * @instance
                 */
                TracePlayerRequest.prototype.account = "";

                /**
                 * TracePlayerRequest seconds.
                 * @member {number} seconds
                 * @memberof fraynet.control.v1.TracePlayerRequest
                 * @instance
                 */
                TracePlayerRequest.prototype.seconds = 0;

                /**
                 * Encodes the specified TracePlayerRequest message. Does not implicitly {@link fraynet.control.v1.TracePlayerRequest.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.TracePlayerRequest
                 * @static
                 * @param {fraynet.control.v1.TracePlayerRequest.$Properties} message TracePlayerRequest message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                TracePlayerRequest.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.account != null && $Object.hasOwnProperty.call(message, "account") && message.account !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.account);
                    if (message.seconds != null && $Object.hasOwnProperty.call(message, "seconds") && message.seconds !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.seconds);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a TracePlayerRequest message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.TracePlayerRequest
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.TracePlayerRequest & fraynet.control.v1.TracePlayerRequest.$Shape} TracePlayerRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                TracePlayerRequest.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.TracePlayerRequest();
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
                                    message.seconds = value;
                                else
                                    delete message.seconds;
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

                return TracePlayerRequest;
            })();

            v1.TracePlayerResponse = (function() {

                /**
                 * Properties of a TracePlayerResponse.
                 * @typedef {Object} fraynet.control.v1.TracePlayerResponse.$Properties
                 * @property {boolean|null} [isConnected] TracePlayerResponse isConnected
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a TracePlayerResponse.
                 * @memberof fraynet.control.v1
                 * @interface ITracePlayerResponse
                 * @augments fraynet.control.v1.TracePlayerResponse.$Properties
                 * @deprecated Use fraynet.control.v1.TracePlayerResponse.$Properties instead.
                 */

                /**
                 * Shape of a TracePlayerResponse.
                 * @typedef {fraynet.control.v1.TracePlayerResponse.$Properties} fraynet.control.v1.TracePlayerResponse.$Shape
                 */

                /**
                 * Constructs a new TracePlayerResponse.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents a TracePlayerResponse.
                 * @constructor
                 * @param {fraynet.control.v1.TracePlayerResponse.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const TracePlayerResponse = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * TracePlayerResponse isConnected.
                 * @member {boolean} isConnected
                 * @memberof fraynet.control.v1.TracePlayerResponse
                 * @instance
                 */
                TracePlayerResponse.prototype.isConnected = false;

                /**
                 * Encodes the specified TracePlayerResponse message. Does not implicitly {@link fraynet.control.v1.TracePlayerResponse.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.TracePlayerResponse
                 * @static
                 * @param {fraynet.control.v1.TracePlayerResponse.$Properties} message TracePlayerResponse message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                TracePlayerResponse.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.isConnected != null && $Object.hasOwnProperty.call(message, "isConnected") && message.isConnected !== false)
                        writer.uint32(/* id 1, wireType 0 =*/8).bool(message.isConnected);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a TracePlayerResponse message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.TracePlayerResponse
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.TracePlayerResponse & fraynet.control.v1.TracePlayerResponse.$Shape} TracePlayerResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                TracePlayerResponse.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.TracePlayerResponse();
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
                                if (value = reader.bool())
                                    message.isConnected = value;
                                else
                                    delete message.isConnected;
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

                return TracePlayerResponse;
            })();

            v1.KickRequest = (function() {

                /**
                 * Properties of a KickRequest.
                 * @typedef {Object} fraynet.control.v1.KickRequest.$Properties
                 * @property {string|null} [account] KickRequest account
                 * @property {string|null} [detail] KickRequest detail
                 * @property {number|null} [banSeconds] KickRequest banSeconds
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a KickRequest.
                 * @memberof fraynet.control.v1
                 * @interface IKickRequest
                 * @augments fraynet.control.v1.KickRequest.$Properties
                 * @deprecated Use fraynet.control.v1.KickRequest.$Properties instead.
                 */

                /**
                 * Shape of a KickRequest.
                 * @typedef {fraynet.control.v1.KickRequest.$Properties} fraynet.control.v1.KickRequest.$Shape
                 */

                /**
                 * Constructs a new KickRequest.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents a KickRequest.
                 * @constructor
                 * @param {fraynet.control.v1.KickRequest.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const KickRequest = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * KickRequest account.
                 * @member {string} account
                 * @memberof fraynet.control.v1.KickRequest
                 * @instance
                 */
                KickRequest.prototype.account = "";

                /**
                 * KickRequest detail.
                 * @member {string} detail
                 * @memberof fraynet.control.v1.KickRequest
                 * @instance
                 */
                KickRequest.prototype.detail = "";

                /**
                 * KickRequest banSeconds.
                 * @member {number} banSeconds
                 * @memberof fraynet.control.v1.KickRequest
                 * @instance
                 */
                KickRequest.prototype.banSeconds = 0;

                /**
                 * Encodes the specified KickRequest message. Does not implicitly {@link fraynet.control.v1.KickRequest.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.KickRequest
                 * @static
                 * @param {fraynet.control.v1.KickRequest.$Properties} message KickRequest message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                KickRequest.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.account != null && $Object.hasOwnProperty.call(message, "account") && message.account !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.account);
                    if (message.detail != null && $Object.hasOwnProperty.call(message, "detail") && message.detail !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.detail);
                    if (message.banSeconds != null && $Object.hasOwnProperty.call(message, "banSeconds") && message.banSeconds !== 0)
                        writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.banSeconds);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a KickRequest message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.KickRequest
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.KickRequest & fraynet.control.v1.KickRequest.$Shape} KickRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                KickRequest.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.KickRequest();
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
                                    message.detail = value;
                                else
                                    delete message.detail;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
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

                return KickRequest;
            })();

            v1.KickResponse = (function() {

                /**
                 * Properties of a KickResponse.
                 * @typedef {Object} fraynet.control.v1.KickResponse.$Properties
                 * @property {boolean|null} [wasInWorld] KickResponse wasInWorld
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a KickResponse.
                 * @memberof fraynet.control.v1
                 * @interface IKickResponse
                 * @augments fraynet.control.v1.KickResponse.$Properties
                 * @deprecated Use fraynet.control.v1.KickResponse.$Properties instead.
                 */

                /**
                 * Shape of a KickResponse.
                 * @typedef {fraynet.control.v1.KickResponse.$Properties} fraynet.control.v1.KickResponse.$Shape
                 */

                /**
                 * Constructs a new KickResponse.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents a KickResponse.
                 * @constructor
                 * @param {fraynet.control.v1.KickResponse.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const KickResponse = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * KickResponse wasInWorld.
                 * @member {boolean} wasInWorld
                 * @memberof fraynet.control.v1.KickResponse
                 * @instance
                 */
                KickResponse.prototype.wasInWorld = false;

                /**
                 * Encodes the specified KickResponse message. Does not implicitly {@link fraynet.control.v1.KickResponse.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.KickResponse
                 * @static
                 * @param {fraynet.control.v1.KickResponse.$Properties} message KickResponse message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                KickResponse.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.wasInWorld != null && $Object.hasOwnProperty.call(message, "wasInWorld") && message.wasInWorld !== false)
                        writer.uint32(/* id 1, wireType 0 =*/8).bool(message.wasInWorld);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a KickResponse message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.KickResponse
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.KickResponse & fraynet.control.v1.KickResponse.$Shape} KickResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                KickResponse.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.KickResponse();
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
                                if (value = reader.bool())
                                    message.wasInWorld = value;
                                else
                                    delete message.wasInWorld;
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

                return KickResponse;
            })();

            v1.UnbanRequest = (function() {

                /**
                 * Properties of an UnbanRequest.
                 * @typedef {Object} fraynet.control.v1.UnbanRequest.$Properties
                 * @property {string|null} [account] UnbanRequest account
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an UnbanRequest.
                 * @memberof fraynet.control.v1
                 * @interface IUnbanRequest
                 * @augments fraynet.control.v1.UnbanRequest.$Properties
                 * @deprecated Use fraynet.control.v1.UnbanRequest.$Properties instead.
                 */

                /**
                 * Shape of an UnbanRequest.
                 * @typedef {fraynet.control.v1.UnbanRequest.$Properties} fraynet.control.v1.UnbanRequest.$Shape
                 */

                /**
                 * Constructs a new UnbanRequest.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents an UnbanRequest.
                 * @constructor
                 * @param {fraynet.control.v1.UnbanRequest.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const UnbanRequest = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * UnbanRequest account.
                 * @member {string} account
                 * @memberof fraynet.control.v1.UnbanRequest
                 * @instance
                 */
                UnbanRequest.prototype.account = "";

                /**
                 * Encodes the specified UnbanRequest message. Does not implicitly {@link fraynet.control.v1.UnbanRequest.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.UnbanRequest
                 * @static
                 * @param {fraynet.control.v1.UnbanRequest.$Properties} message UnbanRequest message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                UnbanRequest.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.account != null && $Object.hasOwnProperty.call(message, "account") && message.account !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.account);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an UnbanRequest message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.UnbanRequest
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.UnbanRequest & fraynet.control.v1.UnbanRequest.$Shape} UnbanRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                UnbanRequest.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.UnbanRequest();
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

                return UnbanRequest;
            })();

            v1.UnbanResponse = (function() {

                /**
                 * Properties of an UnbanResponse.
                 * @typedef {Object} fraynet.control.v1.UnbanResponse.$Properties
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an UnbanResponse.
                 * @memberof fraynet.control.v1
                 * @interface IUnbanResponse
                 * @augments fraynet.control.v1.UnbanResponse.$Properties
                 * @deprecated Use fraynet.control.v1.UnbanResponse.$Properties instead.
                 */

                /**
                 * Shape of an UnbanResponse.
                 * @typedef {fraynet.control.v1.UnbanResponse.$Properties} fraynet.control.v1.UnbanResponse.$Shape
                 */

                /**
                 * Constructs a new UnbanResponse.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents an UnbanResponse.
                 * @constructor
                 * @param {fraynet.control.v1.UnbanResponse.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const UnbanResponse = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Encodes the specified UnbanResponse message. Does not implicitly {@link fraynet.control.v1.UnbanResponse.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.UnbanResponse
                 * @static
                 * @param {fraynet.control.v1.UnbanResponse.$Properties} message UnbanResponse message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                UnbanResponse.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an UnbanResponse message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.UnbanResponse
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.UnbanResponse & fraynet.control.v1.UnbanResponse.$Shape} UnbanResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                UnbanResponse.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.UnbanResponse();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        reader.skipType(tag & 7, _depth, tag);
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

                return UnbanResponse;
            })();

            v1.ExportPlayerRequest = (function() {

                /**
                 * Properties of an ExportPlayerRequest.
                 * @typedef {Object} fraynet.control.v1.ExportPlayerRequest.$Properties
                 * @property {string|null} [account] ExportPlayerRequest account
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an ExportPlayerRequest.
                 * @memberof fraynet.control.v1
                 * @interface IExportPlayerRequest
                 * @augments fraynet.control.v1.ExportPlayerRequest.$Properties
                 * @deprecated Use fraynet.control.v1.ExportPlayerRequest.$Properties instead.
                 */

                /**
                 * Shape of an ExportPlayerRequest.
                 * @typedef {fraynet.control.v1.ExportPlayerRequest.$Properties} fraynet.control.v1.ExportPlayerRequest.$Shape
                 */

                /**
                 * Constructs a new ExportPlayerRequest.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents an ExportPlayerRequest.
                 * @constructor
                 * @param {fraynet.control.v1.ExportPlayerRequest.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const ExportPlayerRequest = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * ExportPlayerRequest account.
                 * @member {string} account
                 * @memberof fraynet.control.v1.ExportPlayerRequest
                 * @instance
                 */
                ExportPlayerRequest.prototype.account = "";

                /**
                 * Encodes the specified ExportPlayerRequest message. Does not implicitly {@link fraynet.control.v1.ExportPlayerRequest.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.ExportPlayerRequest
                 * @static
                 * @param {fraynet.control.v1.ExportPlayerRequest.$Properties} message ExportPlayerRequest message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                ExportPlayerRequest.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.account != null && $Object.hasOwnProperty.call(message, "account") && message.account !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.account);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an ExportPlayerRequest message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.ExportPlayerRequest
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.ExportPlayerRequest & fraynet.control.v1.ExportPlayerRequest.$Shape} ExportPlayerRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                ExportPlayerRequest.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.ExportPlayerRequest();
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

                return ExportPlayerRequest;
            })();

            v1.ExportPlayerResponse = (function() {

                /**
                 * Properties of an ExportPlayerResponse.
                 * @typedef {Object} fraynet.control.v1.ExportPlayerResponse.$Properties
                 * @property {string|null} [json] ExportPlayerResponse json
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an ExportPlayerResponse.
                 * @memberof fraynet.control.v1
                 * @interface IExportPlayerResponse
                 * @augments fraynet.control.v1.ExportPlayerResponse.$Properties
                 * @deprecated Use fraynet.control.v1.ExportPlayerResponse.$Properties instead.
                 */

                /**
                 * Shape of an ExportPlayerResponse.
                 * @typedef {fraynet.control.v1.ExportPlayerResponse.$Properties} fraynet.control.v1.ExportPlayerResponse.$Shape
                 */

                /**
                 * Constructs a new ExportPlayerResponse.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents an ExportPlayerResponse.
                 * @constructor
                 * @param {fraynet.control.v1.ExportPlayerResponse.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const ExportPlayerResponse = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * ExportPlayerResponse json.
                 * @member {string} json
                 * @memberof fraynet.control.v1.ExportPlayerResponse
                 * @instance
                 */
                ExportPlayerResponse.prototype.json = "";

                /**
                 * Encodes the specified ExportPlayerResponse message. Does not implicitly {@link fraynet.control.v1.ExportPlayerResponse.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.ExportPlayerResponse
                 * @static
                 * @param {fraynet.control.v1.ExportPlayerResponse.$Properties} message ExportPlayerResponse message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                ExportPlayerResponse.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.json != null && $Object.hasOwnProperty.call(message, "json") && message.json !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.json);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an ExportPlayerResponse message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.ExportPlayerResponse
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.ExportPlayerResponse & fraynet.control.v1.ExportPlayerResponse.$Shape} ExportPlayerResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                ExportPlayerResponse.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.ExportPlayerResponse();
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
                                    message.json = value;
                                else
                                    delete message.json;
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

                return ExportPlayerResponse;
            })();

            v1.ImportPlayerRequest = (function() {

                /**
                 * Properties of an ImportPlayerRequest.
                 * @typedef {Object} fraynet.control.v1.ImportPlayerRequest.$Properties
                 * @property {string|null} [account] ImportPlayerRequest account
                 * @property {string|null} [json] ImportPlayerRequest json
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an ImportPlayerRequest.
                 * @memberof fraynet.control.v1
                 * @interface IImportPlayerRequest
                 * @augments fraynet.control.v1.ImportPlayerRequest.$Properties
                 * @deprecated Use fraynet.control.v1.ImportPlayerRequest.$Properties instead.
                 */

                /**
                 * Shape of an ImportPlayerRequest.
                 * @typedef {fraynet.control.v1.ImportPlayerRequest.$Properties} fraynet.control.v1.ImportPlayerRequest.$Shape
                 */

                /**
                 * Constructs a new ImportPlayerRequest.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents an ImportPlayerRequest.
                 * @constructor
                 * @param {fraynet.control.v1.ImportPlayerRequest.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const ImportPlayerRequest = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * ImportPlayerRequest account.
                 * @member {string} account
                 * @memberof fraynet.control.v1.ImportPlayerRequest
                 * @instance
                 */
                ImportPlayerRequest.prototype.account = "";

                /**
                 * ImportPlayerRequest json.
                 * @member {string} json
                 * @memberof fraynet.control.v1.ImportPlayerRequest
                 * @instance
                 */
                ImportPlayerRequest.prototype.json = "";

                /**
                 * Encodes the specified ImportPlayerRequest message. Does not implicitly {@link fraynet.control.v1.ImportPlayerRequest.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.ImportPlayerRequest
                 * @static
                 * @param {fraynet.control.v1.ImportPlayerRequest.$Properties} message ImportPlayerRequest message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                ImportPlayerRequest.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.account != null && $Object.hasOwnProperty.call(message, "account") && message.account !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.account);
                    if (message.json != null && $Object.hasOwnProperty.call(message, "json") && message.json !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.json);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an ImportPlayerRequest message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.ImportPlayerRequest
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.ImportPlayerRequest & fraynet.control.v1.ImportPlayerRequest.$Shape} ImportPlayerRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                ImportPlayerRequest.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.ImportPlayerRequest();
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
                                    message.json = value;
                                else
                                    delete message.json;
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

                return ImportPlayerRequest;
            })();

            v1.ImportPlayerResponse = (function() {

                /**
                 * Properties of an ImportPlayerResponse.
                 * @typedef {Object} fraynet.control.v1.ImportPlayerResponse.$Properties
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an ImportPlayerResponse.
                 * @memberof fraynet.control.v1
                 * @interface IImportPlayerResponse
                 * @augments fraynet.control.v1.ImportPlayerResponse.$Properties
                 * @deprecated Use fraynet.control.v1.ImportPlayerResponse.$Properties instead.
                 */

                /**
                 * Shape of an ImportPlayerResponse.
                 * @typedef {fraynet.control.v1.ImportPlayerResponse.$Properties} fraynet.control.v1.ImportPlayerResponse.$Shape
                 */

                /**
                 * Constructs a new ImportPlayerResponse.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents an ImportPlayerResponse.
                 * @constructor
                 * @param {fraynet.control.v1.ImportPlayerResponse.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const ImportPlayerResponse = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Encodes the specified ImportPlayerResponse message. Does not implicitly {@link fraynet.control.v1.ImportPlayerResponse.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.ImportPlayerResponse
                 * @static
                 * @param {fraynet.control.v1.ImportPlayerResponse.$Properties} message ImportPlayerResponse message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                ImportPlayerResponse.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an ImportPlayerResponse message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.ImportPlayerResponse
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.ImportPlayerResponse & fraynet.control.v1.ImportPlayerResponse.$Shape} ImportPlayerResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                ImportPlayerResponse.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.ImportPlayerResponse();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        reader.skipType(tag & 7, _depth, tag);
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

                return ImportPlayerResponse;
            })();

            v1.DrainRequest = (function() {

                /**
                 * Properties of a DrainRequest.
                 * @typedef {Object} fraynet.control.v1.DrainRequest.$Properties
                 * @property {string|null} [processId] DrainRequest processId
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a DrainRequest.
                 * @memberof fraynet.control.v1
                 * @interface IDrainRequest
                 * @augments fraynet.control.v1.DrainRequest.$Properties
                 * @deprecated Use fraynet.control.v1.DrainRequest.$Properties instead.
                 */

                /**
                 * Shape of a DrainRequest.
                 * @typedef {fraynet.control.v1.DrainRequest.$Properties} fraynet.control.v1.DrainRequest.$Shape
                 */

                /**
                 * Constructs a new DrainRequest.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents a DrainRequest.
                 * @constructor
                 * @param {fraynet.control.v1.DrainRequest.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const DrainRequest = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * DrainRequest processId.
                 * @member {string} processId
                 * @memberof fraynet.control.v1.DrainRequest
                 * @instance
                 */
                DrainRequest.prototype.processId = "";

                /**
                 * Encodes the specified DrainRequest message. Does not implicitly {@link fraynet.control.v1.DrainRequest.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.DrainRequest
                 * @static
                 * @param {fraynet.control.v1.DrainRequest.$Properties} message DrainRequest message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                DrainRequest.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.processId != null && $Object.hasOwnProperty.call(message, "processId") && message.processId !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.processId);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a DrainRequest message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.DrainRequest
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.DrainRequest & fraynet.control.v1.DrainRequest.$Shape} DrainRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                DrainRequest.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.DrainRequest();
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
                                    message.processId = value;
                                else
                                    delete message.processId;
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

                return DrainRequest;
            })();

            v1.DrainResponse = (function() {

                /**
                 * Properties of a DrainResponse.
                 * @typedef {Object} fraynet.control.v1.DrainResponse.$Properties
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a DrainResponse.
                 * @memberof fraynet.control.v1
                 * @interface IDrainResponse
                 * @augments fraynet.control.v1.DrainResponse.$Properties
                 * @deprecated Use fraynet.control.v1.DrainResponse.$Properties instead.
                 */

                /**
                 * Shape of a DrainResponse.
                 * @typedef {fraynet.control.v1.DrainResponse.$Properties} fraynet.control.v1.DrainResponse.$Shape
                 */

                /**
                 * Constructs a new DrainResponse.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents a DrainResponse.
                 * @constructor
                 * @param {fraynet.control.v1.DrainResponse.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const DrainResponse = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Encodes the specified DrainResponse message. Does not implicitly {@link fraynet.control.v1.DrainResponse.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.DrainResponse
                 * @static
                 * @param {fraynet.control.v1.DrainResponse.$Properties} message DrainResponse message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                DrainResponse.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a DrainResponse message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.DrainResponse
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.DrainResponse & fraynet.control.v1.DrainResponse.$Shape} DrainResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                DrainResponse.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.DrainResponse();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        reader.skipType(tag & 7, _depth, tag);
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

                return DrainResponse;
            })();

            v1.GetConfigRequest = (function() {

                /**
                 * Properties of a GetConfigRequest.
                 * @typedef {Object} fraynet.control.v1.GetConfigRequest.$Properties
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a GetConfigRequest.
                 * @memberof fraynet.control.v1
                 * @interface IGetConfigRequest
                 * @augments fraynet.control.v1.GetConfigRequest.$Properties
                 * @deprecated Use fraynet.control.v1.GetConfigRequest.$Properties instead.
                 */

                /**
                 * Shape of a GetConfigRequest.
                 * @typedef {fraynet.control.v1.GetConfigRequest.$Properties} fraynet.control.v1.GetConfigRequest.$Shape
                 */

                /**
                 * Constructs a new GetConfigRequest.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents a GetConfigRequest.
                 * @constructor
                 * @param {fraynet.control.v1.GetConfigRequest.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const GetConfigRequest = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Encodes the specified GetConfigRequest message. Does not implicitly {@link fraynet.control.v1.GetConfigRequest.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.GetConfigRequest
                 * @static
                 * @param {fraynet.control.v1.GetConfigRequest.$Properties} message GetConfigRequest message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                GetConfigRequest.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a GetConfigRequest message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.GetConfigRequest
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.GetConfigRequest & fraynet.control.v1.GetConfigRequest.$Shape} GetConfigRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                GetConfigRequest.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.GetConfigRequest();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        reader.skipType(tag & 7, _depth, tag);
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

                return GetConfigRequest;
            })();

            v1.SettingChange = (function() {

                /**
                 * Properties of a SettingChange.
                 * @typedef {Object} fraynet.control.v1.SettingChange.$Properties
                 * @property {string|null} [name] SettingChange name
                 * @property {string|null} [value] SettingChange value
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a SettingChange.
                 * @memberof fraynet.control.v1
                 * @interface ISettingChange
                 * @augments fraynet.control.v1.SettingChange.$Properties
                 * @deprecated Use fraynet.control.v1.SettingChange.$Properties instead.
                 */

                /**
                 * Shape of a SettingChange.
                 * @typedef {fraynet.control.v1.SettingChange.$Properties} fraynet.control.v1.SettingChange.$Shape
                 */

                /**
                 * Constructs a new SettingChange.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents a SettingChange.
                 * @constructor
                 * @param {fraynet.control.v1.SettingChange.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const SettingChange = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * SettingChange name.
                 * @member {string} name
                 * @memberof fraynet.control.v1.SettingChange
                 * @instance
                 */
                SettingChange.prototype.name = "";

                /**
                 * SettingChange value.
                 * @member {string} value
                 * @memberof fraynet.control.v1.SettingChange
                 * @instance
                 */
                SettingChange.prototype.value = "";

                /**
                 * Encodes the specified SettingChange message. Does not implicitly {@link fraynet.control.v1.SettingChange.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.SettingChange
                 * @static
                 * @param {fraynet.control.v1.SettingChange.$Properties} message SettingChange message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                SettingChange.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.name);
                    if (message.value != null && $Object.hasOwnProperty.call(message, "value") && message.value !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.value);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a SettingChange message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.SettingChange
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.SettingChange & fraynet.control.v1.SettingChange.$Shape} SettingChange
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                SettingChange.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.SettingChange();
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
                                    message.value = value;
                                else
                                    delete message.value;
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

                return SettingChange;
            })();

            v1.SetConfigRequest = (function() {

                /**
                 * Properties of a SetConfigRequest.
                 * @typedef {Object} fraynet.control.v1.SetConfigRequest.$Properties
                 * @property {Array.<fraynet.control.v1.SettingChange.$Properties>|null} [changes] SetConfigRequest changes
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a SetConfigRequest.
                 * @memberof fraynet.control.v1
                 * @interface ISetConfigRequest
                 * @augments fraynet.control.v1.SetConfigRequest.$Properties
                 * @deprecated Use fraynet.control.v1.SetConfigRequest.$Properties instead.
                 */

                /**
                 * Shape of a SetConfigRequest.
                 * @typedef {fraynet.control.v1.SetConfigRequest.$Properties} fraynet.control.v1.SetConfigRequest.$Shape
                 */

                /**
                 * Constructs a new SetConfigRequest.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents a SetConfigRequest.
                 * @constructor
                 * @param {fraynet.control.v1.SetConfigRequest.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const SetConfigRequest = function (properties) {
                    this.changes = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * SetConfigRequest changes.
                 * @member {Array.<fraynet.control.v1.SettingChange.$Properties>} changes
                 * @memberof fraynet.control.v1.SetConfigRequest
                 * @instance
                 */
                SetConfigRequest.prototype.changes = $util.emptyArray;

                /**
                 * Encodes the specified SetConfigRequest message. Does not implicitly {@link fraynet.control.v1.SetConfigRequest.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.SetConfigRequest
                 * @static
                 * @param {fraynet.control.v1.SetConfigRequest.$Properties} message SetConfigRequest message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                SetConfigRequest.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.changes != null && message.changes.length)
                        for (let i = 0; i < message.changes.length; ++i)
                            $root.fraynet.control.v1.SettingChange.encode(message.changes[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a SetConfigRequest message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.SetConfigRequest
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.SetConfigRequest & fraynet.control.v1.SetConfigRequest.$Shape} SetConfigRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                SetConfigRequest.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.SetConfigRequest();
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
                                if (!(message.changes && message.changes.length))
                                    message.changes = [];
                                message.changes.push($root.fraynet.control.v1.SettingChange.decode(reader, reader.size(), $undefined, _depth + 1));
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

                return SetConfigRequest;
            })();

            v1.Setting = (function() {

                /**
                 * Properties of a Setting.
                 * @typedef {Object} fraynet.control.v1.Setting.$Properties
                 * @property {string|null} [name] Setting name
                 * @property {string|null} [value] Setting value
                 * @property {string|null} [range] Setting range
                 * @property {string|null} [help] Setting help
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Setting.
                 * @memberof fraynet.control.v1
                 * @interface ISetting
                 * @augments fraynet.control.v1.Setting.$Properties
                 * @deprecated Use fraynet.control.v1.Setting.$Properties instead.
                 */

                /**
                 * Shape of a Setting.
                 * @typedef {fraynet.control.v1.Setting.$Properties} fraynet.control.v1.Setting.$Shape
                 */

                /**
                 * Constructs a new Setting.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents a Setting.
                 * @constructor
                 * @param {fraynet.control.v1.Setting.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Setting = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Setting name.
                 * @member {string} name
                 * @memberof fraynet.control.v1.Setting
                 * @instance
                 */
                Setting.prototype.name = "";

                /**
                 * Setting value.
                 * @member {string} value
                 * @memberof fraynet.control.v1.Setting
                 * @instance
                 */
                Setting.prototype.value = "";

                /**
                 * Setting range.
                 * @member {string} range
                 * @memberof fraynet.control.v1.Setting
                 * @instance
                 */
                Setting.prototype.range = "";

                /**
                 * Setting help.
                 * @member {string} help
                 * @memberof fraynet.control.v1.Setting
                 * @instance
                 */
                Setting.prototype.help = "";

                /**
                 * Encodes the specified Setting message. Does not implicitly {@link fraynet.control.v1.Setting.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.Setting
                 * @static
                 * @param {fraynet.control.v1.Setting.$Properties} message Setting message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Setting.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.name);
                    if (message.value != null && $Object.hasOwnProperty.call(message, "value") && message.value !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.value);
                    if (message.range != null && $Object.hasOwnProperty.call(message, "range") && message.range !== "")
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.range);
                    if (message.help != null && $Object.hasOwnProperty.call(message, "help") && message.help !== "")
                        writer.uint32(/* id 4, wireType 2 =*/34).string(message.help);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Setting message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.Setting
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.Setting & fraynet.control.v1.Setting.$Shape} Setting
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Setting.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.Setting();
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
                                    message.value = value;
                                else
                                    delete message.value;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.range = value;
                                else
                                    delete message.range;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.help = value;
                                else
                                    delete message.help;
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

                return Setting;
            })();

            v1.GetConfigResponse = (function() {

                /**
                 * Properties of a GetConfigResponse.
                 * @typedef {Object} fraynet.control.v1.GetConfigResponse.$Properties
                 * @property {Array.<fraynet.control.v1.Setting.$Properties>|null} [settings] GetConfigResponse settings
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a GetConfigResponse.
                 * @memberof fraynet.control.v1
                 * @interface IGetConfigResponse
                 * @augments fraynet.control.v1.GetConfigResponse.$Properties
                 * @deprecated Use fraynet.control.v1.GetConfigResponse.$Properties instead.
                 */

                /**
                 * Shape of a GetConfigResponse.
                 * @typedef {fraynet.control.v1.GetConfigResponse.$Properties} fraynet.control.v1.GetConfigResponse.$Shape
                 */

                /**
                 * Constructs a new GetConfigResponse.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents a GetConfigResponse.
                 * @constructor
                 * @param {fraynet.control.v1.GetConfigResponse.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const GetConfigResponse = function (properties) {
                    this.settings = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * GetConfigResponse settings.
                 * @member {Array.<fraynet.control.v1.Setting.$Properties>} settings
                 * @memberof fraynet.control.v1.GetConfigResponse
                 * @instance
                 */
                GetConfigResponse.prototype.settings = $util.emptyArray;

                /**
                 * Encodes the specified GetConfigResponse message. Does not implicitly {@link fraynet.control.v1.GetConfigResponse.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.GetConfigResponse
                 * @static
                 * @param {fraynet.control.v1.GetConfigResponse.$Properties} message GetConfigResponse message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                GetConfigResponse.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.settings != null && message.settings.length)
                        for (let i = 0; i < message.settings.length; ++i)
                            $root.fraynet.control.v1.Setting.encode(message.settings[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a GetConfigResponse message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.GetConfigResponse
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.GetConfigResponse & fraynet.control.v1.GetConfigResponse.$Shape} GetConfigResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                GetConfigResponse.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.GetConfigResponse();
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
                                if (!(message.settings && message.settings.length))
                                    message.settings = [];
                                message.settings.push($root.fraynet.control.v1.Setting.decode(reader, reader.size(), $undefined, _depth + 1));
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

                return GetConfigResponse;
            })();

            v1.SetConfigResponse = (function() {

                /**
                 * Properties of a SetConfigResponse.
                 * @typedef {Object} fraynet.control.v1.SetConfigResponse.$Properties
                 * @property {Array.<fraynet.control.v1.Setting.$Properties>|null} [settings] SetConfigResponse settings
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a SetConfigResponse.
                 * @memberof fraynet.control.v1
                 * @interface ISetConfigResponse
                 * @augments fraynet.control.v1.SetConfigResponse.$Properties
                 * @deprecated Use fraynet.control.v1.SetConfigResponse.$Properties instead.
                 */

                /**
                 * Shape of a SetConfigResponse.
                 * @typedef {fraynet.control.v1.SetConfigResponse.$Properties} fraynet.control.v1.SetConfigResponse.$Shape
                 */

                /**
                 * Constructs a new SetConfigResponse.
                 * @memberof fraynet.control.v1
                 * @classdesc Represents a SetConfigResponse.
                 * @constructor
                 * @param {fraynet.control.v1.SetConfigResponse.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const SetConfigResponse = function (properties) {
                    this.settings = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * SetConfigResponse settings.
                 * @member {Array.<fraynet.control.v1.Setting.$Properties>} settings
                 * @memberof fraynet.control.v1.SetConfigResponse
                 * @instance
                 */
                SetConfigResponse.prototype.settings = $util.emptyArray;

                /**
                 * Encodes the specified SetConfigResponse message. Does not implicitly {@link fraynet.control.v1.SetConfigResponse.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.control.v1.SetConfigResponse
                 * @static
                 * @param {fraynet.control.v1.SetConfigResponse.$Properties} message SetConfigResponse message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                SetConfigResponse.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.settings != null && message.settings.length)
                        for (let i = 0; i < message.settings.length; ++i)
                            $root.fraynet.control.v1.Setting.encode(message.settings[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a SetConfigResponse message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.control.v1.SetConfigResponse
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.SetConfigResponse & fraynet.control.v1.SetConfigResponse.$Shape} SetConfigResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                SetConfigResponse.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.control.v1.SetConfigResponse();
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
                                if (!(message.settings && message.settings.length))
                                    message.settings = [];
                                message.settings.push($root.fraynet.control.v1.Setting.decode(reader, reader.size(), $undefined, _depth + 1));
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

                return SetConfigResponse;
            })();

            return v1;
        })();

        return control;
    })();

    return fraynet;
})();

export {
  $root as default
};
