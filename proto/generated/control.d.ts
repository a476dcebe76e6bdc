import * as $protobuf from "protobufjs/minimal.js";
import Long = require("long");

/** Namespace fraynet. */
export namespace fraynet {

    /** Namespace controlbus. */
    namespace controlbus {

        /** Namespace v1. */
        namespace v1 {

            /**
             * Properties of an Envelope.
             * @deprecated Use fraynet.controlbus.v1.Envelope.$Properties instead.
             */
            interface IEnvelope extends fraynet.controlbus.v1.Envelope.$Properties {
            }

            /** Represents an Envelope. */
            class Envelope {

                /**
                 * Constructs a new Envelope.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.controlbus.v1.Envelope.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Envelope version. */
                version: number;

                /** Envelope sender. */
                sender: string;

                /** Envelope hello. */
                hello?: (fraynet.controlbus.v1.Hello.$Properties|null);

                /** Envelope question. */
                question?: (fraynet.controlbus.v1.Question.$Properties|null);

                /** Envelope answer. */
                answer?: (fraynet.controlbus.v1.Answer.$Properties|null);

                /** Envelope body. */
                body?: ("hello"|"question"|"answer");

                /**
                 * Encodes the specified Envelope message. Does not implicitly {@link fraynet.controlbus.v1.Envelope.verify|verify} messages.
                 * @param message Envelope message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.controlbus.v1.Envelope.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an Envelope message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.controlbus.v1.Envelope & fraynet.controlbus.v1.Envelope.$Shape} Envelope
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.controlbus.v1.Envelope & fraynet.controlbus.v1.Envelope.$Shape;
            }

            namespace Envelope {

                /** Properties of an Envelope. */
                interface $Properties {

                    /** Envelope version */
                    version?: (number|null);

                    /** Envelope sender */
                    sender?: (string|null);

                    /** Envelope hello */
                    hello?: (fraynet.controlbus.v1.Hello.$Properties|null);

                    /** Envelope question */
                    question?: (fraynet.controlbus.v1.Question.$Properties|null);

                    /** Envelope answer */
                    answer?: (fraynet.controlbus.v1.Answer.$Properties|null);

                    /** Envelope body */
                    body?: ("hello"|"question"|"answer");

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Narrowed shape of an Envelope. */
                type $Shape = {
                  version?: number|null;
                  sender?: string|null;
                  hello?: fraynet.controlbus.v1.Hello.$Shape|null;
                  question?: fraynet.controlbus.v1.Question.$Shape|null;
                  answer?: fraynet.controlbus.v1.Answer.$Shape|null;
                  $unknowns?: Uint8Array[];
                } & (
                  ({ body?: undefined; hello?: null; question?: null; answer?: null }|{ body?: "hello"; hello: fraynet.controlbus.v1.Hello.$Shape; question?: null; answer?: null }|{ body?: "question"; hello?: null; question: fraynet.controlbus.v1.Question.$Shape; answer?: null }|{ body?: "answer"; hello?: null; question?: null; answer: fraynet.controlbus.v1.Answer.$Shape })
                );
            }

            /**
             * Properties of a Hello.
             * @deprecated Use fraynet.controlbus.v1.Hello.$Properties instead.
             */
            interface IHello extends fraynet.controlbus.v1.Hello.$Properties {
            }

            /** Represents a Hello. */
            class Hello {

                /**
                 * Constructs a new Hello.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.controlbus.v1.Hello.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Hello role. */
                role: string;

                /** Hello isLeaving. */
                isLeaving: boolean;

                /**
                 * Encodes the specified Hello message. Does not implicitly {@link fraynet.controlbus.v1.Hello.verify|verify} messages.
                 * @param message Hello message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.controlbus.v1.Hello.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Hello message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.controlbus.v1.Hello & fraynet.controlbus.v1.Hello.$Shape} Hello
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.controlbus.v1.Hello & fraynet.controlbus.v1.Hello.$Shape;
            }

            namespace Hello {

                /** Properties of a Hello. */
                interface $Properties {

                    /** Hello role */
                    role?: (string|null);

                    /** Hello isLeaving */
                    isLeaving?: (boolean|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Hello. */
                type $Shape = fraynet.controlbus.v1.Hello.$Properties;
            }

            /**
             * Properties of a Question.
             * @deprecated Use fraynet.controlbus.v1.Question.$Properties instead.
             */
            interface IQuestion extends fraynet.controlbus.v1.Question.$Properties {
            }

            /** Represents a Question. */
            class Question {

                /**
                 * Constructs a new Question.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.controlbus.v1.Question.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Question number. */
                number: number;

                /** Question kind. */
                kind: fraynet.controlbus.v1.Question.Kind;

                /** Question audience. */
                audience: string;

                /** Question account. */
                account: string;

                /** Question detail. */
                detail: string;

                /** Question seconds. */
                seconds: number;

                /** Question copyId. */
                copyId: string;

                /** Question offset. */
                offset: number;

                /** Question totalBytes. */
                totalBytes: number;

                /** Question piece. */
                piece: Uint8Array;

                /**
                 * Encodes the specified Question message. Does not implicitly {@link fraynet.controlbus.v1.Question.verify|verify} messages.
                 * @param message Question message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.controlbus.v1.Question.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Question message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.controlbus.v1.Question & fraynet.controlbus.v1.Question.$Shape} Question
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.controlbus.v1.Question & fraynet.controlbus.v1.Question.$Shape;
            }

            namespace Question {

                /** Properties of a Question. */
                interface $Properties {

                    /** Question number */
                    number?: (number|null);

                    /** Question kind */
                    kind?: (fraynet.controlbus.v1.Question.Kind|null);

                    /** Question audience */
                    audience?: (string|null);

                    /** Question account */
                    account?: (string|null);

                    /** Question detail */
                    detail?: (string|null);

                    /** Question seconds */
                    seconds?: (number|null);

                    /** Question copyId */
                    copyId?: (string|null);

                    /** Question offset */
                    offset?: (number|null);

                    /** Question totalBytes */
                    totalBytes?: (number|null);

                    /** Question piece */
                    piece?: (Uint8Array|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Question. */
                type $Shape = fraynet.controlbus.v1.Question.$Properties;

                /** Kind enum. */
                enum Kind {

                    /** KIND_UNSPECIFIED value */
                    KIND_UNSPECIFIED = 0,

                    /** KIND_STATUS value */
                    KIND_STATUS = 1,

                    /** KIND_PLAYER value */
                    KIND_PLAYER = 2,

                    /** KIND_KICK value */
                    KIND_KICK = 3,

                    /** KIND_BAN value */
                    KIND_BAN = 4,

                    /** KIND_DRAIN value */
                    KIND_DRAIN = 5,

                    /** KIND_RELOAD value */
                    KIND_RELOAD = 6,

                    /** KIND_FOLLOW value */
                    KIND_FOLLOW = 7,

                    /** KIND_EXPORT value */
                    KIND_EXPORT = 8,

                    /** KIND_DOWNLOAD value */
                    KIND_DOWNLOAD = 9,

                    /** KIND_UPLOAD value */
                    KIND_UPLOAD = 10,

                    /** KIND_IMPORT value */
                    KIND_IMPORT = 11
                }
            }

            /**
             * Properties of an Answer.
             * @deprecated Use fraynet.controlbus.v1.Answer.$Properties instead.
             */
            interface IAnswer extends fraynet.controlbus.v1.Answer.$Properties {
            }

            /** Represents an Answer. */
            class Answer {

                /**
                 * Constructs a new Answer.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.controlbus.v1.Answer.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Answer number. */
                number: number;

                /** Answer error. */
                error: string;

                /** Answer process. */
                process?: (fraynet.control.v1.Process.$Properties|null);

                /** Answer player. */
                player?: (fraynet.control.v1.PlayerView.$Properties|null);

                /** Answer kicked. */
                kicked: boolean;

                /** Answer refusal. */
                refusal: string;

                /** Answer totalBytes. */
                totalBytes: number;

                /** Answer piece. */
                piece: Uint8Array;

                /**
                 * Encodes the specified Answer message. Does not implicitly {@link fraynet.controlbus.v1.Answer.verify|verify} messages.
                 * @param message Answer message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.controlbus.v1.Answer.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an Answer message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.controlbus.v1.Answer & fraynet.controlbus.v1.Answer.$Shape} Answer
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.controlbus.v1.Answer & fraynet.controlbus.v1.Answer.$Shape;
            }

            namespace Answer {

                /** Properties of an Answer. */
                interface $Properties {

                    /** Answer number */
                    number?: (number|null);

                    /** Answer error */
                    error?: (string|null);

                    /** Answer process */
                    process?: (fraynet.control.v1.Process.$Properties|null);

                    /** Answer player */
                    player?: (fraynet.control.v1.PlayerView.$Properties|null);

                    /** Answer kicked */
                    kicked?: (boolean|null);

                    /** Answer refusal */
                    refusal?: (string|null);

                    /** Answer totalBytes */
                    totalBytes?: (number|null);

                    /** Answer piece */
                    piece?: (Uint8Array|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of an Answer. */
                type $Shape = {
                  number?: number|null;
                  error?: string|null;
                  process?: fraynet.control.v1.Process.$Shape|null;
                  player?: fraynet.control.v1.PlayerView.$Shape|null;
                  kicked?: boolean|null;
                  refusal?: string|null;
                  totalBytes?: number|null;
                  piece?: Uint8Array|null;
                  $unknowns?: Uint8Array[];
                };
            }
        }
    }

    /** Namespace control. */
    namespace control {

        /** Namespace v1. */
        namespace v1 {

            /**
             * Properties of a Fact.
             * @deprecated Use fraynet.control.v1.Fact.$Properties instead.
             */
            interface IFact extends fraynet.control.v1.Fact.$Properties {
            }

            /** Represents a Fact. */
            class Fact {

                /**
                 * Constructs a new Fact.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.Fact.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Fact name. */
                name: string;

                /** Fact text. */
                text?: (string|null);

                /** Fact number. */
                number?: (number|null);

                /** Fact flag. */
                flag?: (boolean|null);

                /** Fact value. */
                value?: ("text"|"number"|"flag");

                /**
                 * Encodes the specified Fact message. Does not implicitly {@link fraynet.control.v1.Fact.verify|verify} messages.
                 * @param message Fact message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.Fact.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Fact message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.Fact & fraynet.control.v1.Fact.$Shape} Fact
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.Fact & fraynet.control.v1.Fact.$Shape;
            }

            namespace Fact {

                /** Properties of a Fact. */
                interface $Properties {

                    /** Fact name */
                    name?: (string|null);

                    /** Fact text */
                    text?: (string|null);

                    /** Fact number */
                    number?: (number|null);

                    /** Fact flag */
                    flag?: (boolean|null);

                    /** Fact value */
                    value?: ("text"|"number"|"flag");

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Narrowed shape of a Fact. */
                type $Shape = {
                  name?: string|null;
                  text?: string|null;
                  number?: number|null;
                  flag?: boolean|null;
                  $unknowns?: Uint8Array[];
                } & (
                  ({ value?: undefined; text?: null; number?: null; flag?: null }|{ value?: "text"; text: string; number?: null; flag?: null }|{ value?: "number"; text?: null; number: number; flag?: null }|{ value?: "flag"; text?: null; number?: null; flag: boolean })
                );
            }

            /**
             * Properties of a Process.
             * @deprecated Use fraynet.control.v1.Process.$Properties instead.
             */
            interface IProcess extends fraynet.control.v1.Process.$Properties {
            }

            /** Represents a Process. */
            class Process {

                /**
                 * Constructs a new Process.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.Process.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Process id. */
                id: string;

                /** Process role. */
                role: string;

                /** Process host. */
                host: string;

                /** Process pid. */
                pid: number;

                /** Process ready. */
                ready: boolean;

                /** Process draining. */
                draining: boolean;

                /** Process facts. */
                facts: fraynet.control.v1.Fact.$Properties[];

                /** Process gauges. */
                gauges: fraynet.control.v1.Fact.$Properties[];

                /**
                 * Encodes the specified Process message. Does not implicitly {@link fraynet.control.v1.Process.verify|verify} messages.
                 * @param message Process message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.Process.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Process message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.Process & fraynet.control.v1.Process.$Shape} Process
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.Process & fraynet.control.v1.Process.$Shape;
            }

            namespace Process {

                /** Properties of a Process. */
                interface $Properties {

                    /** Process id */
                    id?: (string|null);

                    /** Process role */
                    role?: (string|null);

                    /** Process host */
                    host?: (string|null);

                    /** Process pid */
                    pid?: (number|null);

                    /** Process ready */
                    ready?: (boolean|null);

                    /** Process draining */
                    draining?: (boolean|null);

                    /** Process facts */
                    facts?: (fraynet.control.v1.Fact.$Properties[]|null);

                    /** Process gauges */
                    gauges?: (fraynet.control.v1.Fact.$Properties[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Process. */
                type $Shape = {
                  id?: string|null;
                  role?: string|null;
                  host?: string|null;
                  pid?: number|null;
                  ready?: boolean|null;
                  draining?: boolean|null;
                  facts?: fraynet.control.v1.Fact.$Shape[]|null;
                  gauges?: fraynet.control.v1.Fact.$Shape[]|null;
                  $unknowns?: Uint8Array[];
                };
            }

            /**
             * Properties of a StatusRequest.
             * @deprecated Use fraynet.control.v1.StatusRequest.$Properties instead.
             */
            interface IStatusRequest extends fraynet.control.v1.StatusRequest.$Properties {
            }

            /** Represents a StatusRequest. */
            class StatusRequest {

                /**
                 * Constructs a new StatusRequest.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.StatusRequest.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /**
                 * Encodes the specified StatusRequest message. Does not implicitly {@link fraynet.control.v1.StatusRequest.verify|verify} messages.
                 * @param message StatusRequest message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.StatusRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a StatusRequest message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.StatusRequest & fraynet.control.v1.StatusRequest.$Shape} StatusRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.StatusRequest & fraynet.control.v1.StatusRequest.$Shape;
            }

            namespace StatusRequest {

                /** Properties of a StatusRequest. */
                interface $Properties {

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a StatusRequest. */
                type $Shape = fraynet.control.v1.StatusRequest.$Properties;
            }

            /**
             * Properties of a StatusResponse.
             * @deprecated Use fraynet.control.v1.StatusResponse.$Properties instead.
             */
            interface IStatusResponse extends fraynet.control.v1.StatusResponse.$Properties {
            }

            /** Represents a StatusResponse. */
            class StatusResponse {

                /**
                 * Constructs a new StatusResponse.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.StatusResponse.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** StatusResponse processes. */
                processes: fraynet.control.v1.Process.$Properties[];

                /** StatusResponse silent. */
                silent: string[];

                /**
                 * Encodes the specified StatusResponse message. Does not implicitly {@link fraynet.control.v1.StatusResponse.verify|verify} messages.
                 * @param message StatusResponse message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.StatusResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a StatusResponse message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.StatusResponse & fraynet.control.v1.StatusResponse.$Shape} StatusResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.StatusResponse & fraynet.control.v1.StatusResponse.$Shape;
            }

            namespace StatusResponse {

                /** Properties of a StatusResponse. */
                interface $Properties {

                    /** StatusResponse processes */
                    processes?: (fraynet.control.v1.Process.$Properties[]|null);

                    /** StatusResponse silent */
                    silent?: (string[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a StatusResponse. */
                type $Shape = {
                  processes?: fraynet.control.v1.Process.$Shape[]|null;
                  silent?: string[]|null;
                  $unknowns?: Uint8Array[];
                };
            }

            /**
             * Properties of a GetPlayerRequest.
             * @deprecated Use fraynet.control.v1.GetPlayerRequest.$Properties instead.
             */
            interface IGetPlayerRequest extends fraynet.control.v1.GetPlayerRequest.$Properties {
            }

            /** Represents a GetPlayerRequest. */
            class GetPlayerRequest {

                /**
                 * Constructs a new GetPlayerRequest.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.GetPlayerRequest.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** GetPlayerRequest account. */
                account: string;

                /**
                 * Encodes the specified GetPlayerRequest message. Does not implicitly {@link fraynet.control.v1.GetPlayerRequest.verify|verify} messages.
                 * @param message GetPlayerRequest message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.GetPlayerRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a GetPlayerRequest message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.GetPlayerRequest & fraynet.control.v1.GetPlayerRequest.$Shape} GetPlayerRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.GetPlayerRequest & fraynet.control.v1.GetPlayerRequest.$Shape;
            }

            namespace GetPlayerRequest {

                /** Properties of a GetPlayerRequest. */
                interface $Properties {

                    /** GetPlayerRequest account */
                    account?: (string|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a GetPlayerRequest. */
                type $Shape = fraynet.control.v1.GetPlayerRequest.$Properties;
            }

            /**
             * Properties of a PlayerView.
             * @deprecated Use fraynet.control.v1.PlayerView.$Properties instead.
             */
            interface IPlayerView extends fraynet.control.v1.PlayerView.$Properties {
            }

            /** Represents a PlayerView. */
            class PlayerView {

                /**
                 * Constructs a new PlayerView.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.PlayerView.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** PlayerView processId. */
                processId: string;

                /** PlayerView role. */
                role: string;

                /** PlayerView facts. */
                facts: fraynet.control.v1.Fact.$Properties[];

                /**
                 * Encodes the specified PlayerView message. Does not implicitly {@link fraynet.control.v1.PlayerView.verify|verify} messages.
                 * @param message PlayerView message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.PlayerView.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a PlayerView message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.PlayerView & fraynet.control.v1.PlayerView.$Shape} PlayerView
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.PlayerView & fraynet.control.v1.PlayerView.$Shape;
            }

            namespace PlayerView {

                /** Properties of a PlayerView. */
                interface $Properties {

                    /** PlayerView processId */
                    processId?: (string|null);

                    /** PlayerView role */
                    role?: (string|null);

                    /** PlayerView facts */
                    facts?: (fraynet.control.v1.Fact.$Properties[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a PlayerView. */
                type $Shape = {
                  processId?: string|null;
                  role?: string|null;
                  facts?: fraynet.control.v1.Fact.$Shape[]|null;
                  $unknowns?: Uint8Array[];
                };
            }

            /**
             * Properties of a GetPlayerResponse.
             * @deprecated Use fraynet.control.v1.GetPlayerResponse.$Properties instead.
             */
            interface IGetPlayerResponse extends fraynet.control.v1.GetPlayerResponse.$Properties {
            }

            /** Represents a GetPlayerResponse. */
            class GetPlayerResponse {

                /**
                 * Constructs a new GetPlayerResponse.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.GetPlayerResponse.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** GetPlayerResponse views. */
                views: fraynet.control.v1.PlayerView.$Properties[];

                /**
                 * Encodes the specified GetPlayerResponse message. Does not implicitly {@link fraynet.control.v1.GetPlayerResponse.verify|verify} messages.
                 * @param message GetPlayerResponse message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.GetPlayerResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a GetPlayerResponse message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.GetPlayerResponse & fraynet.control.v1.GetPlayerResponse.$Shape} GetPlayerResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.GetPlayerResponse & fraynet.control.v1.GetPlayerResponse.$Shape;
            }

            namespace GetPlayerResponse {

                /** Properties of a GetPlayerResponse. */
                interface $Properties {

                    /** GetPlayerResponse views */
                    views?: (fraynet.control.v1.PlayerView.$Properties[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a GetPlayerResponse. */
                type $Shape = {
                  views?: fraynet.control.v1.PlayerView.$Shape[]|null;
                  $unknowns?: Uint8Array[];
                };
            }

            /**
             * Properties of a TracePlayerRequest.
             * @deprecated Use fraynet.control.v1.TracePlayerRequest.$Properties instead.
             */
            interface ITracePlayerRequest extends fraynet.control.v1.TracePlayerRequest.$Properties {
            }

            /** Represents a TracePlayerRequest. */
            class TracePlayerRequest {

                /**
                 * Constructs a new TracePlayerRequest.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.TracePlayerRequest.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** TracePlayerRequest account. */
                account: string;

                /** TracePlayerRequest seconds. */
                seconds: number;

                /**
                 * Encodes the specified TracePlayerRequest message. Does not implicitly {@link fraynet.control.v1.TracePlayerRequest.verify|verify} messages.
                 * @param message TracePlayerRequest message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.TracePlayerRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a TracePlayerRequest message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.TracePlayerRequest & fraynet.control.v1.TracePlayerRequest.$Shape} TracePlayerRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.TracePlayerRequest & fraynet.control.v1.TracePlayerRequest.$Shape;
            }

            namespace TracePlayerRequest {

                /** Properties of a TracePlayerRequest. */
                interface $Properties {

                    /** TracePlayerRequest account */
                    account?: (string|null);

                    /** TracePlayerRequest seconds */
                    seconds?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a TracePlayerRequest. */
                type $Shape = fraynet.control.v1.TracePlayerRequest.$Properties;
            }

            /**
             * Properties of a TracePlayerResponse.
             * @deprecated Use fraynet.control.v1.TracePlayerResponse.$Properties instead.
             */
            interface ITracePlayerResponse extends fraynet.control.v1.TracePlayerResponse.$Properties {
            }

            /** Represents a TracePlayerResponse. */
            class TracePlayerResponse {

                /**
                 * Constructs a new TracePlayerResponse.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.TracePlayerResponse.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** TracePlayerResponse isConnected. */
                isConnected: boolean;

                /**
                 * Encodes the specified TracePlayerResponse message. Does not implicitly {@link fraynet.control.v1.TracePlayerResponse.verify|verify} messages.
                 * @param message TracePlayerResponse message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.TracePlayerResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a TracePlayerResponse message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.TracePlayerResponse & fraynet.control.v1.TracePlayerResponse.$Shape} TracePlayerResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.TracePlayerResponse & fraynet.control.v1.TracePlayerResponse.$Shape;
            }

            namespace TracePlayerResponse {

                /** Properties of a TracePlayerResponse. */
                interface $Properties {

                    /** TracePlayerResponse isConnected */
                    isConnected?: (boolean|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a TracePlayerResponse. */
                type $Shape = fraynet.control.v1.TracePlayerResponse.$Properties;
            }

            /**
             * Properties of a KickRequest.
             * @deprecated Use fraynet.control.v1.KickRequest.$Properties instead.
             */
            interface IKickRequest extends fraynet.control.v1.KickRequest.$Properties {
            }

            /** Represents a KickRequest. */
            class KickRequest {

                /**
                 * Constructs a new KickRequest.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.KickRequest.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** KickRequest account. */
                account: string;

                /** KickRequest detail. */
                detail: string;

                /** KickRequest banSeconds. */
                banSeconds: number;

                /**
                 * Encodes the specified KickRequest message. Does not implicitly {@link fraynet.control.v1.KickRequest.verify|verify} messages.
                 * @param message KickRequest message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.KickRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a KickRequest message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.KickRequest & fraynet.control.v1.KickRequest.$Shape} KickRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.KickRequest & fraynet.control.v1.KickRequest.$Shape;
            }

            namespace KickRequest {

                /** Properties of a KickRequest. */
                interface $Properties {

                    /** KickRequest account */
                    account?: (string|null);

                    /** KickRequest detail */
                    detail?: (string|null);

                    /** KickRequest banSeconds */
                    banSeconds?: (number|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a KickRequest. */
                type $Shape = fraynet.control.v1.KickRequest.$Properties;
            }

            /**
             * Properties of a KickResponse.
             * @deprecated Use fraynet.control.v1.KickResponse.$Properties instead.
             */
            interface IKickResponse extends fraynet.control.v1.KickResponse.$Properties {
            }

            /** Represents a KickResponse. */
            class KickResponse {

                /**
                 * Constructs a new KickResponse.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.KickResponse.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** KickResponse wasInWorld. */
                wasInWorld: boolean;

                /**
                 * Encodes the specified KickResponse message. Does not implicitly {@link fraynet.control.v1.KickResponse.verify|verify} messages.
                 * @param message KickResponse message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.KickResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a KickResponse message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.KickResponse & fraynet.control.v1.KickResponse.$Shape} KickResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.KickResponse & fraynet.control.v1.KickResponse.$Shape;
            }

            namespace KickResponse {

                /** Properties of a KickResponse. */
                interface $Properties {

                    /** KickResponse wasInWorld */
                    wasInWorld?: (boolean|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a KickResponse. */
                type $Shape = fraynet.control.v1.KickResponse.$Properties;
            }

            /**
             * Properties of an UnbanRequest.
             * @deprecated Use fraynet.control.v1.UnbanRequest.$Properties instead.
             */
            interface IUnbanRequest extends fraynet.control.v1.UnbanRequest.$Properties {
            }

            /** Represents an UnbanRequest. */
            class UnbanRequest {

                /**
                 * Constructs a new UnbanRequest.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.UnbanRequest.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** UnbanRequest account. */
                account: string;

                /**
                 * Encodes the specified UnbanRequest message. Does not implicitly {@link fraynet.control.v1.UnbanRequest.verify|verify} messages.
                 * @param message UnbanRequest message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.UnbanRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an UnbanRequest message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.UnbanRequest & fraynet.control.v1.UnbanRequest.$Shape} UnbanRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.UnbanRequest & fraynet.control.v1.UnbanRequest.$Shape;
            }

            namespace UnbanRequest {

                /** Properties of an UnbanRequest. */
                interface $Properties {

                    /** UnbanRequest account */
                    account?: (string|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of an UnbanRequest. */
                type $Shape = fraynet.control.v1.UnbanRequest.$Properties;
            }

            /**
             * Properties of an UnbanResponse.
             * @deprecated Use fraynet.control.v1.UnbanResponse.$Properties instead.
             */
            interface IUnbanResponse extends fraynet.control.v1.UnbanResponse.$Properties {
            }

            /** Represents an UnbanResponse. */
            class UnbanResponse {

                /**
                 * Constructs a new UnbanResponse.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.UnbanResponse.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /**
                 * Encodes the specified UnbanResponse message. Does not implicitly {@link fraynet.control.v1.UnbanResponse.verify|verify} messages.
                 * @param message UnbanResponse message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.UnbanResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an UnbanResponse message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.UnbanResponse & fraynet.control.v1.UnbanResponse.$Shape} UnbanResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.UnbanResponse & fraynet.control.v1.UnbanResponse.$Shape;
            }

            namespace UnbanResponse {

                /** Properties of an UnbanResponse. */
                interface $Properties {

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of an UnbanResponse. */
                type $Shape = fraynet.control.v1.UnbanResponse.$Properties;
            }

            /**
             * Properties of an ExportPlayerRequest.
             * @deprecated Use fraynet.control.v1.ExportPlayerRequest.$Properties instead.
             */
            interface IExportPlayerRequest extends fraynet.control.v1.ExportPlayerRequest.$Properties {
            }

            /** Represents an ExportPlayerRequest. */
            class ExportPlayerRequest {

                /**
                 * Constructs a new ExportPlayerRequest.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.ExportPlayerRequest.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** ExportPlayerRequest account. */
                account: string;

                /**
                 * Encodes the specified ExportPlayerRequest message. Does not implicitly {@link fraynet.control.v1.ExportPlayerRequest.verify|verify} messages.
                 * @param message ExportPlayerRequest message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.ExportPlayerRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an ExportPlayerRequest message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.ExportPlayerRequest & fraynet.control.v1.ExportPlayerRequest.$Shape} ExportPlayerRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.ExportPlayerRequest & fraynet.control.v1.ExportPlayerRequest.$Shape;
            }

            namespace ExportPlayerRequest {

                /** Properties of an ExportPlayerRequest. */
                interface $Properties {

                    /** ExportPlayerRequest account */
                    account?: (string|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of an ExportPlayerRequest. */
                type $Shape = fraynet.control.v1.ExportPlayerRequest.$Properties;
            }

            /**
             * Properties of an ExportPlayerResponse.
             * @deprecated Use fraynet.control.v1.ExportPlayerResponse.$Properties instead.
             */
            interface IExportPlayerResponse extends fraynet.control.v1.ExportPlayerResponse.$Properties {
            }

            /** Represents an ExportPlayerResponse. */
            class ExportPlayerResponse {

                /**
                 * Constructs a new ExportPlayerResponse.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.ExportPlayerResponse.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** ExportPlayerResponse json. */
                json: string;

                /**
                 * Encodes the specified ExportPlayerResponse message. Does not implicitly {@link fraynet.control.v1.ExportPlayerResponse.verify|verify} messages.
                 * @param message ExportPlayerResponse message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.ExportPlayerResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an ExportPlayerResponse message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.ExportPlayerResponse & fraynet.control.v1.ExportPlayerResponse.$Shape} ExportPlayerResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.ExportPlayerResponse & fraynet.control.v1.ExportPlayerResponse.$Shape;
            }

            namespace ExportPlayerResponse {

                /** Properties of an ExportPlayerResponse. */
                interface $Properties {

                    /** ExportPlayerResponse json */
                    json?: (string|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of an ExportPlayerResponse. */
                type $Shape = fraynet.control.v1.ExportPlayerResponse.$Properties;
            }

            /**
             * Properties of an ImportPlayerRequest.
             * @deprecated Use fraynet.control.v1.ImportPlayerRequest.$Properties instead.
             */
            interface IImportPlayerRequest extends fraynet.control.v1.ImportPlayerRequest.$Properties {
            }

            /** Represents an ImportPlayerRequest. */
            class ImportPlayerRequest {

                /**
                 * Constructs a new ImportPlayerRequest.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.ImportPlayerRequest.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** ImportPlayerRequest account. */
                account: string;

                /** ImportPlayerRequest json. */
                json: string;

                /**
                 * Encodes the specified ImportPlayerRequest message. Does not implicitly {@link fraynet.control.v1.ImportPlayerRequest.verify|verify} messages.
                 * @param message ImportPlayerRequest message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.ImportPlayerRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an ImportPlayerRequest message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.ImportPlayerRequest & fraynet.control.v1.ImportPlayerRequest.$Shape} ImportPlayerRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.ImportPlayerRequest & fraynet.control.v1.ImportPlayerRequest.$Shape;
            }

            namespace ImportPlayerRequest {

                /** Properties of an ImportPlayerRequest. */
                interface $Properties {

                    /** ImportPlayerRequest account */
                    account?: (string|null);

                    /** ImportPlayerRequest json */
                    json?: (string|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of an ImportPlayerRequest. */
                type $Shape = fraynet.control.v1.ImportPlayerRequest.$Properties;
            }

            /**
             * Properties of an ImportPlayerResponse.
             * @deprecated Use fraynet.control.v1.ImportPlayerResponse.$Properties instead.
             */
            interface IImportPlayerResponse extends fraynet.control.v1.ImportPlayerResponse.$Properties {
            }

            /** Represents an ImportPlayerResponse. */
            class ImportPlayerResponse {

                /**
                 * Constructs a new ImportPlayerResponse.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.ImportPlayerResponse.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /**
                 * Encodes the specified ImportPlayerResponse message. Does not implicitly {@link fraynet.control.v1.ImportPlayerResponse.verify|verify} messages.
                 * @param message ImportPlayerResponse message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.ImportPlayerResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes an ImportPlayerResponse message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.ImportPlayerResponse & fraynet.control.v1.ImportPlayerResponse.$Shape} ImportPlayerResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.ImportPlayerResponse & fraynet.control.v1.ImportPlayerResponse.$Shape;
            }

            namespace ImportPlayerResponse {

                /** Properties of an ImportPlayerResponse. */
                interface $Properties {

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of an ImportPlayerResponse. */
                type $Shape = fraynet.control.v1.ImportPlayerResponse.$Properties;
            }

            /**
             * Properties of a DrainRequest.
             * @deprecated Use fraynet.control.v1.DrainRequest.$Properties instead.
             */
            interface IDrainRequest extends fraynet.control.v1.DrainRequest.$Properties {
            }

            /** Represents a DrainRequest. */
            class DrainRequest {

                /**
                 * Constructs a new DrainRequest.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.DrainRequest.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** DrainRequest processId. */
                processId: string;

                /**
                 * Encodes the specified DrainRequest message. Does not implicitly {@link fraynet.control.v1.DrainRequest.verify|verify} messages.
                 * @param message DrainRequest message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.DrainRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a DrainRequest message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.DrainRequest & fraynet.control.v1.DrainRequest.$Shape} DrainRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.DrainRequest & fraynet.control.v1.DrainRequest.$Shape;
            }

            namespace DrainRequest {

                /** Properties of a DrainRequest. */
                interface $Properties {

                    /** DrainRequest processId */
                    processId?: (string|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a DrainRequest. */
                type $Shape = fraynet.control.v1.DrainRequest.$Properties;
            }

            /**
             * Properties of a DrainResponse.
             * @deprecated Use fraynet.control.v1.DrainResponse.$Properties instead.
             */
            interface IDrainResponse extends fraynet.control.v1.DrainResponse.$Properties {
            }

            /** Represents a DrainResponse. */
            class DrainResponse {

                /**
                 * Constructs a new DrainResponse.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.DrainResponse.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /**
                 * Encodes the specified DrainResponse message. Does not implicitly {@link fraynet.control.v1.DrainResponse.verify|verify} messages.
                 * @param message DrainResponse message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.DrainResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a DrainResponse message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.DrainResponse & fraynet.control.v1.DrainResponse.$Shape} DrainResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.DrainResponse & fraynet.control.v1.DrainResponse.$Shape;
            }

            namespace DrainResponse {

                /** Properties of a DrainResponse. */
                interface $Properties {

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a DrainResponse. */
                type $Shape = fraynet.control.v1.DrainResponse.$Properties;
            }

            /**
             * Properties of a GetConfigRequest.
             * @deprecated Use fraynet.control.v1.GetConfigRequest.$Properties instead.
             */
            interface IGetConfigRequest extends fraynet.control.v1.GetConfigRequest.$Properties {
            }

            /** Represents a GetConfigRequest. */
            class GetConfigRequest {

                /**
                 * Constructs a new GetConfigRequest.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.GetConfigRequest.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /**
                 * Encodes the specified GetConfigRequest message. Does not implicitly {@link fraynet.control.v1.GetConfigRequest.verify|verify} messages.
                 * @param message GetConfigRequest message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.GetConfigRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a GetConfigRequest message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.GetConfigRequest & fraynet.control.v1.GetConfigRequest.$Shape} GetConfigRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.GetConfigRequest & fraynet.control.v1.GetConfigRequest.$Shape;
            }

            namespace GetConfigRequest {

                /** Properties of a GetConfigRequest. */
                interface $Properties {

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a GetConfigRequest. */
                type $Shape = fraynet.control.v1.GetConfigRequest.$Properties;
            }

            /**
             * Properties of a SettingChange.
             * @deprecated Use fraynet.control.v1.SettingChange.$Properties instead.
             */
            interface ISettingChange extends fraynet.control.v1.SettingChange.$Properties {
            }

            /** Represents a SettingChange. */
            class SettingChange {

                /**
                 * Constructs a new SettingChange.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.SettingChange.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** SettingChange name. */
                name: string;

                /** SettingChange value. */
                value: string;

                /**
                 * Encodes the specified SettingChange message. Does not implicitly {@link fraynet.control.v1.SettingChange.verify|verify} messages.
                 * @param message SettingChange message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.SettingChange.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a SettingChange message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.SettingChange & fraynet.control.v1.SettingChange.$Shape} SettingChange
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.SettingChange & fraynet.control.v1.SettingChange.$Shape;
            }

            namespace SettingChange {

                /** Properties of a SettingChange. */
                interface $Properties {

                    /** SettingChange name */
                    name?: (string|null);

                    /** SettingChange value */
                    value?: (string|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a SettingChange. */
                type $Shape = fraynet.control.v1.SettingChange.$Properties;
            }

            /**
             * Properties of a SetConfigRequest.
             * @deprecated Use fraynet.control.v1.SetConfigRequest.$Properties instead.
             */
            interface ISetConfigRequest extends fraynet.control.v1.SetConfigRequest.$Properties {
            }

            /** Represents a SetConfigRequest. */
            class SetConfigRequest {

                /**
                 * Constructs a new SetConfigRequest.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.SetConfigRequest.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** SetConfigRequest changes. */
                changes: fraynet.control.v1.SettingChange.$Properties[];

                /**
                 * Encodes the specified SetConfigRequest message. Does not implicitly {@link fraynet.control.v1.SetConfigRequest.verify|verify} messages.
                 * @param message SetConfigRequest message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.SetConfigRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a SetConfigRequest message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.SetConfigRequest & fraynet.control.v1.SetConfigRequest.$Shape} SetConfigRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.SetConfigRequest & fraynet.control.v1.SetConfigRequest.$Shape;
            }

            namespace SetConfigRequest {

                /** Properties of a SetConfigRequest. */
                interface $Properties {

                    /** SetConfigRequest changes */
                    changes?: (fraynet.control.v1.SettingChange.$Properties[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a SetConfigRequest. */
                type $Shape = fraynet.control.v1.SetConfigRequest.$Properties;
            }

            /**
             * Properties of a Setting.
             * @deprecated Use fraynet.control.v1.Setting.$Properties instead.
             */
            interface ISetting extends fraynet.control.v1.Setting.$Properties {
            }

            /** Represents a Setting. */
            class Setting {

                /**
                 * Constructs a new Setting.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.Setting.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Setting name. */
                name: string;

                /** Setting value. */
                value: string;

                /** Setting range. */
                range: string;

                /** Setting help. */
                help: string;

                /**
                 * Encodes the specified Setting message. Does not implicitly {@link fraynet.control.v1.Setting.verify|verify} messages.
                 * @param message Setting message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.Setting.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Setting message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.Setting & fraynet.control.v1.Setting.$Shape} Setting
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.Setting & fraynet.control.v1.Setting.$Shape;
            }

            namespace Setting {

                /** Properties of a Setting. */
                interface $Properties {

                    /** Setting name */
                    name?: (string|null);

                    /** Setting value */
                    value?: (string|null);

                    /** Setting range */
                    range?: (string|null);

                    /** Setting help */
                    help?: (string|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Setting. */
                type $Shape = fraynet.control.v1.Setting.$Properties;
            }

            /**
             * Properties of a GetConfigResponse.
             * @deprecated Use fraynet.control.v1.GetConfigResponse.$Properties instead.
             */
            interface IGetConfigResponse extends fraynet.control.v1.GetConfigResponse.$Properties {
            }

            /** Represents a GetConfigResponse. */
            class GetConfigResponse {

                /**
                 * Constructs a new GetConfigResponse.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.GetConfigResponse.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** GetConfigResponse settings. */
                settings: fraynet.control.v1.Setting.$Properties[];

                /**
                 * Encodes the specified GetConfigResponse message. Does not implicitly {@link fraynet.control.v1.GetConfigResponse.verify|verify} messages.
                 * @param message GetConfigResponse message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.GetConfigResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a GetConfigResponse message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.GetConfigResponse & fraynet.control.v1.GetConfigResponse.$Shape} GetConfigResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.GetConfigResponse & fraynet.control.v1.GetConfigResponse.$Shape;
            }

            namespace GetConfigResponse {

                /** Properties of a GetConfigResponse. */
                interface $Properties {

                    /** GetConfigResponse settings */
                    settings?: (fraynet.control.v1.Setting.$Properties[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a GetConfigResponse. */
                type $Shape = fraynet.control.v1.GetConfigResponse.$Properties;
            }

            /**
             * Properties of a SetConfigResponse.
             * @deprecated Use fraynet.control.v1.SetConfigResponse.$Properties instead.
             */
            interface ISetConfigResponse extends fraynet.control.v1.SetConfigResponse.$Properties {
            }

            /** Represents a SetConfigResponse. */
            class SetConfigResponse {

                /**
                 * Constructs a new SetConfigResponse.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: fraynet.control.v1.SetConfigResponse.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** SetConfigResponse settings. */
                settings: fraynet.control.v1.Setting.$Properties[];

                /**
                 * Encodes the specified SetConfigResponse message. Does not implicitly {@link fraynet.control.v1.SetConfigResponse.verify|verify} messages.
                 * @param message SetConfigResponse message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: fraynet.control.v1.SetConfigResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a SetConfigResponse message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {fraynet.control.v1.SetConfigResponse & fraynet.control.v1.SetConfigResponse.$Shape} SetConfigResponse
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): fraynet.control.v1.SetConfigResponse & fraynet.control.v1.SetConfigResponse.$Shape;
            }

            namespace SetConfigResponse {

                /** Properties of a SetConfigResponse. */
                interface $Properties {

                    /** SetConfigResponse settings */
                    settings?: (fraynet.control.v1.Setting.$Properties[]|null);

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a SetConfigResponse. */
                type $Shape = fraynet.control.v1.SetConfigResponse.$Properties;
            }
        }
    }
}
