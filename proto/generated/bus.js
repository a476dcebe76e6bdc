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
                 * @property {fraynet.bus.v1.Uplinks.$Properties|null} [uplinks] Envelope uplinks
                 * @property {fraynet.bus.v1.Downlinks.$Properties|null} [downlinks] Envelope downlinks
                 * @property {fraynet.bus.v1.RegionState.$Properties|null} [regionState] Envelope regionState
                 * @property {fraynet.bus.v1.Resync.$Properties|null} [resync] Envelope resync
                 * @property {fraynet.bus.v1.Reports.$Properties|null} [reports] Envelope reports
                 * @property {fraynet.bus.v1.Batches.$Properties|null} [batches] Envelope batches
                 * @property {fraynet.bus.v1.GatewayBeacon.$Properties|null} [gatewayBeacon] Envelope gatewayBeacon
                 * @property {fraynet.bus.v1.Borders.$Properties|null} [borders] Envelope borders
                 * @property {fraynet.bus.v1.Search.$Properties|null} [search] Envelope search
                 * @property {fraynet.bus.v1.SearchAnswer.$Properties|null} [searchAnswer] Envelope searchAnswer
                 * @property {fraynet.bus.v1.Nudge.$Properties|null} [nudge] Envelope nudge
                 * @property {fraynet.bus.v1.TaskResult.$Properties|null} [taskResult] Envelope taskResult
                 * @property {fraynet.bus.v1.Announcement.$Properties|null} [announcement] Envelope announcement
                 * @property {fraynet.bus.v1.LobbyBeacon.$Properties|null} [lobbyBeacon] Envelope lobbyBeacon
                 * @property {fraynet.bus.v1.ChannelTraffic.$Properties|null} [channelTraffic] Envelope channelTraffic
                 * @property {fraynet.bus.v1.PeerTraffic.$Properties|null} [peerTraffic] Envelope peerTraffic
                 * @property {fraynet.bus.v1.UnreliableValues.$Properties|null} [unreliableValues] Envelope unreliableValues
                 * @property {Array.<fraynet.bus.v1.InputTrace.$Properties>|null} [traces] Envelope traces
                 * @property {fraynet.bus.v1.ChannelOffer.$Properties|null} [channelOffer] Envelope channelOffer
                 * @property {"part"|"zoneBeacon"|"aoiBeacon"|"uplinks"|"downlinks"|"regionState"|"resync"|"reports"|"batches"|"gatewayBeacon"|"borders"|"search"|"searchAnswer"|"nudge"|"taskResult"|"announcement"|"lobbyBeacon"|"channelTraffic"|"peerTraffic"|"unreliableValues"} [body] Envelope body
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
                 *   uplinks?: fraynet.bus.v1.Uplinks.$Shape|null;
                 *   downlinks?: fraynet.bus.v1.Downlinks.$Shape|null;
                 *   regionState?: fraynet.bus.v1.RegionState.$Shape|null;
                 *   resync?: fraynet.bus.v1.Resync.$Shape|null;
                 *   reports?: fraynet.bus.v1.Reports.$Shape|null;
                 *   batches?: fraynet.bus.v1.Batches.$Shape|null;
                 *   gatewayBeacon?: fraynet.bus.v1.GatewayBeacon.$Shape|null;
                 *   borders?: fraynet.bus.v1.Borders.$Shape|null;
                 *   search?: fraynet.bus.v1.Search.$Shape|null;
                 *   searchAnswer?: fraynet.bus.v1.SearchAnswer.$Shape|null;
                 *   nudge?: fraynet.bus.v1.Nudge.$Shape|null;
                 *   taskResult?: fraynet.bus.v1.TaskResult.$Shape|null;
                 *   announcement?: fraynet.bus.v1.Announcement.$Shape|null;
                 *   lobbyBeacon?: fraynet.bus.v1.LobbyBeacon.$Shape|null;
                 *   channelTraffic?: fraynet.bus.v1.ChannelTraffic.$Shape|null;
                 *   peerTraffic?: fraynet.bus.v1.PeerTraffic.$Shape|null;
                 *   unreliableValues?: fraynet.bus.v1.UnreliableValues.$Shape|null;
                 *   traces?: Array.<fraynet.bus.v1.InputTrace.$Shape>|null;
                 *   channelOffer?: fraynet.bus.v1.ChannelOffer.$Shape|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * } & (
                 *   ({ body?: undefined; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "part"; part: fraynet.bus.v1.Part.$Shape; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "zoneBeacon"; part?: null; zoneBeacon: fraynet.bus.v1.ZoneBeacon.$Shape; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "aoiBeacon"; part?: null; zoneBeacon?: null; aoiBeacon: fraynet.bus.v1.AoiBeacon.$Shape; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "uplinks"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks: fraynet.bus.v1.Uplinks.$Shape; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "downlinks"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks: fraynet.bus.v1.Downlinks.$Shape; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "regionState"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState: fraynet.bus.v1.RegionState.$Shape; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "resync"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync: fraynet.bus.v1.Resync.$Shape; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "reports"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports: fraynet.bus.v1.Reports.$Shape; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "batches"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches: fraynet.bus.v1.Batches.$Shape; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "gatewayBeacon"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon: fraynet.bus.v1.GatewayBeacon.$Shape; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "borders"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders: fraynet.bus.v1.Borders.$Shape; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "search"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search: fraynet.bus.v1.Search.$Shape; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "searchAnswer"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer: fraynet.bus.v1.SearchAnswer.$Shape; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "nudge"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge: fraynet.bus.v1.Nudge.$Shape; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "taskResult"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult: fraynet.bus.v1.TaskResult.$Shape; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "announcement"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement: fraynet.bus.v1.Announcement.$Shape; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "lobbyBeacon"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon: fraynet.bus.v1.LobbyBeacon.$Shape; channelTraffic?: null; peerTraffic?: null; unreliableValues?: null }|{ body?: "channelTraffic"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic: fraynet.bus.v1.ChannelTraffic.$Shape; peerTraffic?: null; unreliableValues?: null }|{ body?: "peerTraffic"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic: fraynet.bus.v1.PeerTraffic.$Shape; unreliableValues?: null }|{ body?: "unreliableValues"; part?: null; zoneBeacon?: null; aoiBeacon?: null; uplinks?: null; downlinks?: null; regionState?: null; resync?: null; reports?: null; batches?: null; gatewayBeacon?: null; borders?: null; search?: null; searchAnswer?: null; nudge?: null; taskResult?: null; announcement?: null; lobbyBeacon?: null; channelTraffic?: null; peerTraffic?: null; unreliableValues: fraynet.bus.v1.UnreliableValues.$Shape })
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
                    this.traces = [];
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
                 * Envelope uplinks.
                 * @member {fraynet.bus.v1.Uplinks.$Properties|null|undefined} uplinks
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.uplinks = null;

                /**
                 * Envelope downlinks.
                 * @member {fraynet.bus.v1.Downlinks.$Properties|null|undefined} downlinks
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.downlinks = null;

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

                /**
                 * Envelope borders.
                 * @member {fraynet.bus.v1.Borders.$Properties|null|undefined} borders
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.borders = null;

                /**
                 * Envelope search.
                 * @member {fraynet.bus.v1.Search.$Properties|null|undefined} search
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.search = null;

                /**
                 * Envelope searchAnswer.
                 * @member {fraynet.bus.v1.SearchAnswer.$Properties|null|undefined} searchAnswer
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.searchAnswer = null;

                /**
                 * Envelope nudge.
                 * @member {fraynet.bus.v1.Nudge.$Properties|null|undefined} nudge
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.nudge = null;

                /**
                 * Envelope taskResult.
                 * @member {fraynet.bus.v1.TaskResult.$Properties|null|undefined} taskResult
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.taskResult = null;

                /**
                 * Envelope announcement.
                 * @member {fraynet.bus.v1.Announcement.$Properties|null|undefined} announcement
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.announcement = null;

                /**
                 * Envelope lobbyBeacon.
                 * @member {fraynet.bus.v1.LobbyBeacon.$Properties|null|undefined} lobbyBeacon
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.lobbyBeacon = null;

                /**
                 * Envelope channelTraffic.
                 * @member {fraynet.bus.v1.ChannelTraffic.$Properties|null|undefined} channelTraffic
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.channelTraffic = null;

                /**
                 * Envelope peerTraffic.
                 * @member {fraynet.bus.v1.PeerTraffic.$Properties|null|undefined} peerTraffic
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.peerTraffic = null;

                /**
                 * Envelope unreliableValues.
                 * @member {fraynet.bus.v1.UnreliableValues.$Properties|null|undefined} unreliableValues
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.unreliableValues = null;

                /**
                 * Envelope traces.
                 * @member {Array.<fraynet.bus.v1.InputTrace.$Properties>} traces
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.traces = $util.emptyArray;

                /**
                 * Envelope channelOffer.
                 * @member {fraynet.bus.v1.ChannelOffer.$Properties|null|undefined} channelOffer
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                Envelope.prototype.channelOffer = null;

                // OneOf field names bound to virtual getters and setters
                let $oneOfFields;

                /**
                 * Envelope body.
                 * @member {"part"|"zoneBeacon"|"aoiBeacon"|"uplinks"|"downlinks"|"regionState"|"resync"|"reports"|"batches"|"gatewayBeacon"|"borders"|"search"|"searchAnswer"|"nudge"|"taskResult"|"announcement"|"lobbyBeacon"|"channelTraffic"|"peerTraffic"|"unreliableValues"|undefined} body
                 * @memberof fraynet.bus.v1.Envelope
                 * @instance
                 */
                $Object.defineProperty(Envelope.prototype, "body", {
                    get: $util.oneOfGetter($oneOfFields = ["part", "zoneBeacon", "aoiBeacon", "uplinks", "downlinks", "regionState", "resync", "reports", "batches", "gatewayBeacon", "borders", "search", "searchAnswer", "nudge", "taskResult", "announcement", "lobbyBeacon", "channelTraffic", "peerTraffic", "unreliableValues"]),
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
                    if (message.uplinks != null && $Object.hasOwnProperty.call(message, "uplinks"))
                        $root.fraynet.bus.v1.Uplinks.encode(message.uplinks, writer.uint32(/* id 6, wireType 2 =*/50).fork(), _depth + 1).ldelim();
                    if (message.downlinks != null && $Object.hasOwnProperty.call(message, "downlinks"))
                        $root.fraynet.bus.v1.Downlinks.encode(message.downlinks, writer.uint32(/* id 7, wireType 2 =*/58).fork(), _depth + 1).ldelim();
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
                    if (message.borders != null && $Object.hasOwnProperty.call(message, "borders"))
                        $root.fraynet.bus.v1.Borders.encode(message.borders, writer.uint32(/* id 13, wireType 2 =*/106).fork(), _depth + 1).ldelim();
                    if (message.search != null && $Object.hasOwnProperty.call(message, "search"))
                        $root.fraynet.bus.v1.Search.encode(message.search, writer.uint32(/* id 16, wireType 2 =*/130).fork(), _depth + 1).ldelim();
                    if (message.searchAnswer != null && $Object.hasOwnProperty.call(message, "searchAnswer"))
                        $root.fraynet.bus.v1.SearchAnswer.encode(message.searchAnswer, writer.uint32(/* id 17, wireType 2 =*/138).fork(), _depth + 1).ldelim();
                    if (message.nudge != null && $Object.hasOwnProperty.call(message, "nudge"))
                        $root.fraynet.bus.v1.Nudge.encode(message.nudge, writer.uint32(/* id 18, wireType 2 =*/146).fork(), _depth + 1).ldelim();
                    if (message.taskResult != null && $Object.hasOwnProperty.call(message, "taskResult"))
                        $root.fraynet.bus.v1.TaskResult.encode(message.taskResult, writer.uint32(/* id 19, wireType 2 =*/154).fork(), _depth + 1).ldelim();
                    if (message.announcement != null && $Object.hasOwnProperty.call(message, "announcement"))
                        $root.fraynet.bus.v1.Announcement.encode(message.announcement, writer.uint32(/* id 20, wireType 2 =*/162).fork(), _depth + 1).ldelim();
                    if (message.traces != null && message.traces.length)
                        for (let i = 0; i < message.traces.length; ++i)
                            $root.fraynet.bus.v1.InputTrace.encode(message.traces[i], writer.uint32(/* id 21, wireType 2 =*/170).fork(), _depth + 1).ldelim();
                    if (message.lobbyBeacon != null && $Object.hasOwnProperty.call(message, "lobbyBeacon"))
                        $root.fraynet.bus.v1.LobbyBeacon.encode(message.lobbyBeacon, writer.uint32(/* id 22, wireType 2 =*/178).fork(), _depth + 1).ldelim();
                    if (message.channelTraffic != null && $Object.hasOwnProperty.call(message, "channelTraffic"))
                        $root.fraynet.bus.v1.ChannelTraffic.encode(message.channelTraffic, writer.uint32(/* id 23, wireType 2 =*/186).fork(), _depth + 1).ldelim();
                    if (message.peerTraffic != null && $Object.hasOwnProperty.call(message, "peerTraffic"))
                        $root.fraynet.bus.v1.PeerTraffic.encode(message.peerTraffic, writer.uint32(/* id 24, wireType 2 =*/194).fork(), _depth + 1).ldelim();
                    if (message.unreliableValues != null && $Object.hasOwnProperty.call(message, "unreliableValues"))
                        $root.fraynet.bus.v1.UnreliableValues.encode(message.unreliableValues, writer.uint32(/* id 25, wireType 2 =*/202).fork(), _depth + 1).ldelim();
                    if (message.channelOffer != null && $Object.hasOwnProperty.call(message, "channelOffer"))
                        $root.fraynet.bus.v1.ChannelOffer.encode(message.channelOffer, writer.uint32(/* id 26, wireType 2 =*/210).fork(), _depth + 1).ldelim();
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
                                message.uplinks = $root.fraynet.bus.v1.Uplinks.decode(reader, reader.size(), $undefined, _depth + 1, message.uplinks);
                                message.body = "uplinks";
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                message.downlinks = $root.fraynet.bus.v1.Downlinks.decode(reader, reader.size(), $undefined, _depth + 1, message.downlinks);
                                message.body = "downlinks";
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
                        case 13: {
                                if (wireType !== 2)
                                    break;
                                message.borders = $root.fraynet.bus.v1.Borders.decode(reader, reader.size(), $undefined, _depth + 1, message.borders);
                                message.body = "borders";
                                continue;
                            }
                        case 16: {
                                if (wireType !== 2)
                                    break;
                                message.search = $root.fraynet.bus.v1.Search.decode(reader, reader.size(), $undefined, _depth + 1, message.search);
                                message.body = "search";
                                continue;
                            }
                        case 17: {
                                if (wireType !== 2)
                                    break;
                                message.searchAnswer = $root.fraynet.bus.v1.SearchAnswer.decode(reader, reader.size(), $undefined, _depth + 1, message.searchAnswer);
                                message.body = "searchAnswer";
                                continue;
                            }
                        case 18: {
                                if (wireType !== 2)
                                    break;
                                message.nudge = $root.fraynet.bus.v1.Nudge.decode(reader, reader.size(), $undefined, _depth + 1, message.nudge);
                                message.body = "nudge";
                                continue;
                            }
                        case 19: {
                                if (wireType !== 2)
                                    break;
                                message.taskResult = $root.fraynet.bus.v1.TaskResult.decode(reader, reader.size(), $undefined, _depth + 1, message.taskResult);
                                message.body = "taskResult";
                                continue;
                            }
                        case 20: {
                                if (wireType !== 2)
                                    break;
                                message.announcement = $root.fraynet.bus.v1.Announcement.decode(reader, reader.size(), $undefined, _depth + 1, message.announcement);
                                message.body = "announcement";
                                continue;
                            }
                        case 22: {
                                if (wireType !== 2)
                                    break;
                                message.lobbyBeacon = $root.fraynet.bus.v1.LobbyBeacon.decode(reader, reader.size(), $undefined, _depth + 1, message.lobbyBeacon);
                                message.body = "lobbyBeacon";
                                continue;
                            }
                        case 23: {
                                if (wireType !== 2)
                                    break;
                                message.channelTraffic = $root.fraynet.bus.v1.ChannelTraffic.decode(reader, reader.size(), $undefined, _depth + 1, message.channelTraffic);
                                message.body = "channelTraffic";
                                continue;
                            }
                        case 24: {
                                if (wireType !== 2)
                                    break;
                                message.peerTraffic = $root.fraynet.bus.v1.PeerTraffic.decode(reader, reader.size(), $undefined, _depth + 1, message.peerTraffic);
                                message.body = "peerTraffic";
                                continue;
                            }
                        case 25: {
                                if (wireType !== 2)
                                    break;
                                message.unreliableValues = $root.fraynet.bus.v1.UnreliableValues.decode(reader, reader.size(), $undefined, _depth + 1, message.unreliableValues);
                                message.body = "unreliableValues";
                                continue;
                            }
                        case 21: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.traces && message.traces.length))
                                    message.traces = [];
                                message.traces.push($root.fraynet.bus.v1.InputTrace.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 26: {
                                if (wireType !== 2)
                                    break;
                                message.channelOffer = $root.fraynet.bus.v1.ChannelOffer.decode(reader, reader.size(), $undefined, _depth + 1, message.channelOffer);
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

            v1.InputTrace = (function() {

                /**
                 * Properties of an InputTrace.
                 * @typedef {Object} fraynet.bus.v1.InputTrace.$Properties
                 * @property {string|null} [parent] InputTrace parent
                 * @property {number|null} [sentUnixMs] InputTrace sentUnixMs
                 * @property {number|null} [entity] InputTrace entity
                 * @property {string|null} [gateway] InputTrace gateway
                 * @property {string|null} [aoi] InputTrace aoi
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an InputTrace.
                 * @memberof fraynet.bus.v1
                 * @interface IInputTrace
                 * @augments fraynet.bus.v1.InputTrace.$Properties
                 * @deprecated Use fraynet.bus.v1.InputTrace.$Properties instead.
                 */

                /**
                 * Shape of an InputTrace.
                 * @typedef {fraynet.bus.v1.InputTrace.$Properties} fraynet.bus.v1.InputTrace.$Shape
                 */

                /**
                 * Constructs a new InputTrace.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents an InputTrace.
                 * @constructor
                 * @param {fraynet.bus.v1.InputTrace.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const InputTrace = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * InputTrace parent.
                 * @member {string} parent
                 * @memberof fraynet.bus.v1.InputTrace
                 * @instance
                 */
                InputTrace.prototype.parent = "";

                /**
                 * InputTrace sentUnixMs.
                 * @member {number} sentUnixMs
                 * @memberof fraynet.bus.v1.InputTrace
                 * @instance
                 */
                InputTrace.prototype.sentUnixMs = 0;

                /**
                 * InputTrace entity.
                 * @member {number} entity
                 * @memberof fraynet.bus.v1.InputTrace
                 * @instance
                 */
                InputTrace.prototype.entity = 0;

                /**
                 * InputTrace gateway.
                 * @member {string} gateway
                 * @memberof fraynet.bus.v1.InputTrace
                 * @instance
                 */
                InputTrace.prototype.gateway = "";

                /**
                 * InputTrace aoi.
                 * @member {string} aoi
                 * @memberof fraynet.bus.v1.InputTrace
                 * @instance
                 */
                InputTrace.prototype.aoi = "";

                /**
                 * Encodes the specified InputTrace message. Does not implicitly {@link fraynet.bus.v1.InputTrace.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.InputTrace
                 * @static
                 * @param {fraynet.bus.v1.InputTrace.$Properties} message InputTrace message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                InputTrace.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.parent != null && $Object.hasOwnProperty.call(message, "parent") && message.parent !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.parent);
                    if (message.sentUnixMs != null && $Object.hasOwnProperty.call(message, "sentUnixMs") && !$Object.is(message.sentUnixMs, 0))
                        writer.uint32(/* id 2, wireType 1 =*/17).double(message.sentUnixMs);
                    if (message.entity != null && $Object.hasOwnProperty.call(message, "entity") && !$Object.is(message.entity, 0))
                        writer.uint32(/* id 3, wireType 1 =*/25).double(message.entity);
                    if (message.gateway != null && $Object.hasOwnProperty.call(message, "gateway") && message.gateway !== "")
                        writer.uint32(/* id 4, wireType 2 =*/34).string(message.gateway);
                    if (message.aoi != null && $Object.hasOwnProperty.call(message, "aoi") && message.aoi !== "")
                        writer.uint32(/* id 5, wireType 2 =*/42).string(message.aoi);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an InputTrace message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.InputTrace
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.InputTrace & fraynet.bus.v1.InputTrace.$Shape} InputTrace
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                InputTrace.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.InputTrace();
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
                                    message.parent = value;
                                else
                                    delete message.parent;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.sentUnixMs = value;
                                else
                                    delete message.sentUnixMs;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.entity = value;
                                else
                                    delete message.entity;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.gateway = value;
                                else
                                    delete message.gateway;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.aoi = value;
                                else
                                    delete message.aoi;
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

                return InputTrace;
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
                 * @property {Uint8Array|null} [claims] ZoneBeacon claims
                 * @property {number|null} [sentMs] ZoneBeacon sentMs
                 * @property {number|null} [tickTime] ZoneBeacon tickTime
                 * @property {number|null} [tickHz] ZoneBeacon tickHz
                 * @property {number|null} [sendHz] ZoneBeacon sendHz
                 * @property {number|null} [regionCount] ZoneBeacon regionCount
                 * @property {string|null} [clusterHash] ZoneBeacon clusterHash
                 * @property {string|null} [storageHash] ZoneBeacon storageHash
                 * @property {boolean|null} [isDraining] ZoneBeacon isDraining
                 * @property {Array.<number>|null} [policy] ZoneBeacon policy
                 * @property {number|null} [hostHealth] ZoneBeacon hostHealth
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
                    this.policy = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * ZoneBeacon claims.
                 * @member {Uint8Array} claims
                 * @memberof fraynet.bus.v1.ZoneBeacon
                 * @instance
                 */
                ZoneBeacon.prototype.claims = $util.newBuffer([]);

                /**
                 * ZoneBeacon sentMs.
                 * @member {number} sentMs
                 * @memberof fraynet.bus.v1.ZoneBeacon
                 * @instance
                 */
                ZoneBeacon.prototype.sentMs = 0;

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
                 * ZoneBeacon regionCount.
                 * @member {number} regionCount
                 * @memberof fraynet.bus.v1.ZoneBeacon
                 * @instance
                 */
                ZoneBeacon.prototype.regionCount = 0;

                /**
                 * ZoneBeacon clusterHash.
                 * @member {string} clusterHash
                 * @memberof fraynet.bus.v1.ZoneBeacon
                 * @instance
                 */
                ZoneBeacon.prototype.clusterHash = "";

                /**
                 * ZoneBeacon storageHash.
                 * @member {string} storageHash
                 * @memberof fraynet.bus.v1.ZoneBeacon
                 * @instance
                 */
                ZoneBeacon.prototype.storageHash = "";

                /**
                 * ZoneBeacon isDraining.
                 * @member {boolean} isDraining
                 * @memberof fraynet.bus.v1.ZoneBeacon
                 * @instance
                 */
                ZoneBeacon.prototype.isDraining = false;

                /**
                 * ZoneBeacon policy.
                 * @member {Array.<number>} policy
                 * @memberof fraynet.bus.v1.ZoneBeacon
                 * @instance
                 */
                ZoneBeacon.prototype.policy = $util.emptyArray;

                /**
                 * ZoneBeacon hostHealth.
                 * @member {number} hostHealth
                 * @memberof fraynet.bus.v1.ZoneBeacon
                 * @instance
                 */
                ZoneBeacon.prototype.hostHealth = 0;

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
                    if (message.claims != null && $Object.hasOwnProperty.call(message, "claims") && message.claims.length)
                        writer.uint32(/* id 1, wireType 2 =*/10).bytes(message.claims);
                    if (message.sentMs != null && $Object.hasOwnProperty.call(message, "sentMs") && !$Object.is(message.sentMs, 0))
                        writer.uint32(/* id 2, wireType 1 =*/17).double(message.sentMs);
                    if (message.tickTime != null && $Object.hasOwnProperty.call(message, "tickTime") && !$Object.is(message.tickTime, 0))
                        writer.uint32(/* id 3, wireType 1 =*/25).double(message.tickTime);
                    if (message.tickHz != null && $Object.hasOwnProperty.call(message, "tickHz") && message.tickHz !== 0)
                        writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.tickHz);
                    if (message.sendHz != null && $Object.hasOwnProperty.call(message, "sendHz") && message.sendHz !== 0)
                        writer.uint32(/* id 5, wireType 0 =*/40).uint32(message.sendHz);
                    if (message.regionCount != null && $Object.hasOwnProperty.call(message, "regionCount") && message.regionCount !== 0)
                        writer.uint32(/* id 6, wireType 0 =*/48).uint32(message.regionCount);
                    if (message.clusterHash != null && $Object.hasOwnProperty.call(message, "clusterHash") && message.clusterHash !== "")
                        writer.uint32(/* id 7, wireType 2 =*/58).string(message.clusterHash);
                    if (message.storageHash != null && $Object.hasOwnProperty.call(message, "storageHash") && message.storageHash !== "")
                        writer.uint32(/* id 8, wireType 2 =*/66).string(message.storageHash);
                    if (message.isDraining != null && $Object.hasOwnProperty.call(message, "isDraining") && message.isDraining !== false)
                        writer.uint32(/* id 9, wireType 0 =*/72).bool(message.isDraining);
                    if (message.policy != null && message.policy.length)
                        writer.uint32(/* id 10, wireType 2 =*/82).uint32s(message.policy);
                    if (message.hostHealth != null && $Object.hasOwnProperty.call(message, "hostHealth") && message.hostHealth !== 0)
                        writer.uint32(/* id 11, wireType 0 =*/88).uint32(message.hostHealth);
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
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.claims = value;
                                else
                                    delete message.claims;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.sentMs = value;
                                else
                                    delete message.sentMs;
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
                        case 6: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.regionCount = value;
                                else
                                    delete message.regionCount;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.clusterHash = value;
                                else
                                    delete message.clusterHash;
                                continue;
                            }
                        case 8: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.storageHash = value;
                                else
                                    delete message.storageHash;
                                continue;
                            }
                        case 9: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isDraining = value;
                                else
                                    delete message.isDraining;
                                continue;
                            }
                        case 10: {
                                if (wireType === 2) {
                                    if (!(message.policy && message.policy.length))
                                        message.policy = [];
                                    reader.uint32s(message.policy);
                                    continue;
                                }
                                if (wireType !== 0)
                                    break;
                                if (!(message.policy && message.policy.length))
                                    message.policy = [];
                                message.policy.push(reader.uint32());
                                continue;
                            }
                        case 11: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.hostHealth = value;
                                else
                                    delete message.hostHealth;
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

            /**
             * Phase enum.
             * @name fraynet.bus.v1.Phase
             * @enum {number}
             * @property {number} PHASE_STARTING=0 PHASE_STARTING value
             * @property {number} PHASE_RUNNING=1 PHASE_RUNNING value
             * @property {number} PHASE_RELEASED=2 PHASE_RELEASED value
             * @property {number} PHASE_BROKEN=3 PHASE_BROKEN value
             */
            v1.Phase = (function() {
                const valuesById = $Object.create(null), values = $Object.create(valuesById);
                values[valuesById[0] = "PHASE_STARTING"] = 0;
                values[valuesById[1] = "PHASE_RUNNING"] = 1;
                values[valuesById[2] = "PHASE_RELEASED"] = 2;
                values[valuesById[3] = "PHASE_BROKEN"] = 3;
                return values;
            })();

            v1.RegionClaims = (function() {

                /**
                 * Properties of a RegionClaims.
                 * @typedef {Object} fraynet.bus.v1.RegionClaims.$Properties
                 * @property {Array.<fraynet.bus.v1.RegionClaim.$Properties>|null} [regions] RegionClaims regions
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a RegionClaims.
                 * @memberof fraynet.bus.v1
                 * @interface IRegionClaims
                 * @augments fraynet.bus.v1.RegionClaims.$Properties
                 * @deprecated Use fraynet.bus.v1.RegionClaims.$Properties instead.
                 */

                /**
                 * Shape of a RegionClaims.
                 * @typedef {fraynet.bus.v1.RegionClaims.$Properties} fraynet.bus.v1.RegionClaims.$Shape
                 */

                /**
                 * Constructs a new RegionClaims.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a RegionClaims.
                 * @constructor
                 * @param {fraynet.bus.v1.RegionClaims.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const RegionClaims = function (properties) {
                    this.regions = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * RegionClaims regions.
                 * @member {Array.<fraynet.bus.v1.RegionClaim.$Properties>} regions
                 * @memberof fraynet.bus.v1.RegionClaims
                 * @instance
                 */
                RegionClaims.prototype.regions = $util.emptyArray;

                /**
                 * Encodes the specified RegionClaims message. Does not implicitly {@link fraynet.bus.v1.RegionClaims.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.RegionClaims
                 * @static
                 * @param {fraynet.bus.v1.RegionClaims.$Properties} message RegionClaims message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                RegionClaims.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.regions != null && message.regions.length)
                        for (let i = 0; i < message.regions.length; ++i)
                            $root.fraynet.bus.v1.RegionClaim.encode(message.regions[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a RegionClaims message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.RegionClaims
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.RegionClaims & fraynet.bus.v1.RegionClaims.$Shape} RegionClaims
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                RegionClaims.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.RegionClaims();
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
                                if (!(message.regions && message.regions.length))
                                    message.regions = [];
                                message.regions.push($root.fraynet.bus.v1.RegionClaim.decode(reader, reader.size(), $undefined, _depth + 1));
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

                return RegionClaims;
            })();

            v1.RegionClaim = (function() {

                /**
                 * Properties of a RegionClaim.
                 * @typedef {Object} fraynet.bus.v1.RegionClaim.$Properties
                 * @property {number|null} [region] RegionClaim region
                 * @property {number|null} [epoch] RegionClaim epoch
                 * @property {number|null} [incarnation] RegionClaim incarnation
                 * @property {fraynet.bus.v1.Phase|null} [phase] RegionClaim phase
                 * @property {number|null} [load] RegionClaim load
                 * @property {number|null} [waitingSinceTick] RegionClaim waitingSinceTick
                 * @property {string|null} [successor] RegionClaim successor
                 * @property {boolean|null} [isFull] RegionClaim isFull
                 * @property {boolean|null} [isBeginning] RegionClaim isBeginning
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a RegionClaim.
                 * @memberof fraynet.bus.v1
                 * @interface IRegionClaim
                 * @augments fraynet.bus.v1.RegionClaim.$Properties
                 * @deprecated Use fraynet.bus.v1.RegionClaim.$Properties instead.
                 */

                /**
                 * Shape of a RegionClaim.
                 * @typedef {fraynet.bus.v1.RegionClaim.$Properties} fraynet.bus.v1.RegionClaim.$Shape
                 */

                /**
                 * Constructs a new RegionClaim.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a RegionClaim.
                 * @constructor
                 * @param {fraynet.bus.v1.RegionClaim.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const RegionClaim = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * RegionClaim region.
                 * @member {number} region
                 * @memberof fraynet.bus.v1.RegionClaim
                 * @instance
                 */
                RegionClaim.prototype.region = 0;

                /**
                 * RegionClaim epoch.
                 * @member {number} epoch
                 * @memberof fraynet.bus.v1.RegionClaim
                 * @instance
                 */
                RegionClaim.prototype.epoch = 0;

                /**
                 * RegionClaim incarnation.
                 * @member {number} incarnation
                 * @memberof fraynet.bus.v1.RegionClaim
                 * @instance
                 */
                RegionClaim.prototype.incarnation = 0;

                /**
                 * RegionClaim phase.
                 * @member {fraynet.bus.v1.Phase} phase
                 * @memberof fraynet.bus.v1.RegionClaim
                 * @instance
                 */
                RegionClaim.prototype.phase = 0;

                /**
                 * RegionClaim load.
                 * @member {number} load
                 * @memberof fraynet.bus.v1.RegionClaim
                 * @instance
                 */
                RegionClaim.prototype.load = 0;

                /**
                 * RegionClaim waitingSinceTick.
                 * @member {number} waitingSinceTick
                 * @memberof fraynet.bus.v1.RegionClaim
                 * @instance
                 */
                RegionClaim.prototype.waitingSinceTick = 0;

                /**
                 * RegionClaim successor.
                 * @member {string} successor
                 * @memberof fraynet.bus.v1.RegionClaim
                 * @instance
                 */
                RegionClaim.prototype.successor = "";

                /**
                 * RegionClaim isFull.
                 * @member {boolean} isFull
                 * @memberof fraynet.bus.v1.RegionClaim
                 * @instance
                 */
                RegionClaim.prototype.isFull = false;

                /**
                 * RegionClaim isBeginning.
                 * @member {boolean} isBeginning
                 * @memberof fraynet.bus.v1.RegionClaim
                 * @instance
                 */
                RegionClaim.prototype.isBeginning = false;

                /**
                 * Encodes the specified RegionClaim message. Does not implicitly {@link fraynet.bus.v1.RegionClaim.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.RegionClaim
                 * @static
                 * @param {fraynet.bus.v1.RegionClaim.$Properties} message RegionClaim message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                RegionClaim.encode = function (message, writer, _depth) {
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
                    if (message.incarnation != null && $Object.hasOwnProperty.call(message, "incarnation") && message.incarnation !== 0)
                        writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.incarnation);
                    if (message.phase != null && $Object.hasOwnProperty.call(message, "phase") && message.phase !== 0)
                        writer.uint32(/* id 4, wireType 0 =*/32).int32(message.phase);
                    if (message.load != null && $Object.hasOwnProperty.call(message, "load") && !$Object.is(message.load, 0))
                        writer.uint32(/* id 5, wireType 5 =*/45).float(message.load);
                    if (message.waitingSinceTick != null && $Object.hasOwnProperty.call(message, "waitingSinceTick") && !$Object.is(message.waitingSinceTick, 0))
                        writer.uint32(/* id 6, wireType 1 =*/49).double(message.waitingSinceTick);
                    if (message.successor != null && $Object.hasOwnProperty.call(message, "successor") && message.successor !== "")
                        writer.uint32(/* id 7, wireType 2 =*/58).string(message.successor);
                    if (message.isFull != null && $Object.hasOwnProperty.call(message, "isFull") && message.isFull !== false)
                        writer.uint32(/* id 8, wireType 0 =*/64).bool(message.isFull);
                    if (message.isBeginning != null && $Object.hasOwnProperty.call(message, "isBeginning") && message.isBeginning !== false)
                        writer.uint32(/* id 9, wireType 0 =*/72).bool(message.isBeginning);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a RegionClaim message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.RegionClaim
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.RegionClaim & fraynet.bus.v1.RegionClaim.$Shape} RegionClaim
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                RegionClaim.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.RegionClaim();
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
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.incarnation = value;
                                else
                                    delete message.incarnation;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.int32())
                                    message.phase = value;
                                else
                                    delete message.phase;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 5)
                                    break;
                                if (!$Object.is(value = reader.float(), 0))
                                    message.load = value;
                                else
                                    delete message.load;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.waitingSinceTick = value;
                                else
                                    delete message.waitingSinceTick;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.successor = value;
                                else
                                    delete message.successor;
                                continue;
                            }
                        case 8: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isFull = value;
                                else
                                    delete message.isFull;
                                continue;
                            }
                        case 9: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isBeginning = value;
                                else
                                    delete message.isBeginning;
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

                return RegionClaim;
            })();

            v1.AoiBeacon = (function() {

                /**
                 * Properties of an AoiBeacon.
                 * @typedef {Object} fraynet.bus.v1.AoiBeacon.$Properties
                 * @property {number|null} [viewers] AoiBeacon viewers
                 * @property {Array.<number>|null} [regions] AoiBeacon regions
                 * @property {boolean|null} [isDraining] AoiBeacon isDraining
                 * @property {Array.<string>|null} [refusedZones] AoiBeacon refusedZones
                 * @property {Uint8Array|null} [cells] AoiBeacon cells
                 * @property {Uint8Array|null} [pins] AoiBeacon pins
                 * @property {string|null} [gateway] AoiBeacon gateway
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
                    this.regions = [];
                    this.refusedZones = [];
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
                 * AoiBeacon regions.
                 * @member {Array.<number>} regions
                 * @memberof fraynet.bus.v1.AoiBeacon
                 * @instance
                 */
                AoiBeacon.prototype.regions = $util.emptyArray;

                /**
                 * AoiBeacon isDraining.
                 * @member {boolean} isDraining
                 * @memberof fraynet.bus.v1.AoiBeacon
                 * @instance
                 */
                AoiBeacon.prototype.isDraining = false;

                /**
                 * AoiBeacon refusedZones.
                 * @member {Array.<string>} refusedZones
                 * @memberof fraynet.bus.v1.AoiBeacon
                 * @instance
                 */
                AoiBeacon.prototype.refusedZones = $util.emptyArray;

                /**
                 * AoiBeacon cells.
                 * @member {Uint8Array} cells
                 * @memberof fraynet.bus.v1.AoiBeacon
                 * @instance
                 */
                AoiBeacon.prototype.cells = $util.newBuffer([]);

                /**
                 * AoiBeacon pins.
                 * @member {Uint8Array} pins
                 * @memberof fraynet.bus.v1.AoiBeacon
                 * @instance
                 */
                AoiBeacon.prototype.pins = $util.newBuffer([]);

                /**
                 * AoiBeacon gateway.
                 * @member {string} gateway
                 * @memberof fraynet.bus.v1.AoiBeacon
                 * @instance
                 */
                AoiBeacon.prototype.gateway = "";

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
                    if (message.regions != null && message.regions.length)
                        writer.uint32(/* id 2, wireType 2 =*/18).uint32s(message.regions);
                    if (message.isDraining != null && $Object.hasOwnProperty.call(message, "isDraining") && message.isDraining !== false)
                        writer.uint32(/* id 3, wireType 0 =*/24).bool(message.isDraining);
                    if (message.refusedZones != null && message.refusedZones.length)
                        for (let i = 0; i < message.refusedZones.length; ++i)
                            writer.uint32(/* id 4, wireType 2 =*/34).string(message.refusedZones[i]);
                    if (message.cells != null && $Object.hasOwnProperty.call(message, "cells") && message.cells.length)
                        writer.uint32(/* id 5, wireType 2 =*/42).bytes(message.cells);
                    if (message.pins != null && $Object.hasOwnProperty.call(message, "pins") && message.pins.length)
                        writer.uint32(/* id 6, wireType 2 =*/50).bytes(message.pins);
                    if (message.gateway != null && $Object.hasOwnProperty.call(message, "gateway") && message.gateway !== "")
                        writer.uint32(/* id 7, wireType 2 =*/58).string(message.gateway);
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
                        case 2: {
                                if (wireType === 2) {
                                    if (!(message.regions && message.regions.length))
                                        message.regions = [];
                                    reader.uint32s(message.regions);
                                    continue;
                                }
                                if (wireType !== 0)
                                    break;
                                if (!(message.regions && message.regions.length))
                                    message.regions = [];
                                message.regions.push(reader.uint32());
                                continue;
                            }
                        case 3: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isDraining = value;
                                else
                                    delete message.isDraining;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.refusedZones && message.refusedZones.length))
                                    message.refusedZones = [];
                                message.refusedZones.push(reader.stringVerify());
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.cells = value;
                                else
                                    delete message.cells;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.pins = value;
                                else
                                    delete message.pins;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.gateway = value;
                                else
                                    delete message.gateway;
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

            v1.Uplinks = (function() {

                /**
                 * Properties of an Uplinks.
                 * @typedef {Object} fraynet.bus.v1.Uplinks.$Properties
                 * @property {Array.<fraynet.bus.v1.Uplink.$Properties>|null} [regions] Uplinks regions
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an Uplinks.
                 * @memberof fraynet.bus.v1
                 * @interface IUplinks
                 * @augments fraynet.bus.v1.Uplinks.$Properties
                 * @deprecated Use fraynet.bus.v1.Uplinks.$Properties instead.
                 */

                /**
                 * Shape of an Uplinks.
                 * @typedef {{
                 *   regions?: Array.<fraynet.bus.v1.Uplink.$Shape>|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * }} fraynet.bus.v1.Uplinks.$Shape
                 */

                /**
                 * Constructs a new Uplinks.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents an Uplinks.
                 * @constructor
                 * @param {fraynet.bus.v1.Uplinks.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Uplinks = function (properties) {
                    this.regions = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Uplinks regions.
                 * @member {Array.<fraynet.bus.v1.Uplink.$Properties>} regions
                 * @memberof fraynet.bus.v1.Uplinks
                 * @instance
                 */
                Uplinks.prototype.regions = $util.emptyArray;

                /**
                 * Encodes the specified Uplinks message. Does not implicitly {@link fraynet.bus.v1.Uplinks.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Uplinks
                 * @static
                 * @param {fraynet.bus.v1.Uplinks.$Properties} message Uplinks message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Uplinks.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.regions != null && message.regions.length)
                        for (let i = 0; i < message.regions.length; ++i)
                            $root.fraynet.bus.v1.Uplink.encode(message.regions[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an Uplinks message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Uplinks
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Uplinks & fraynet.bus.v1.Uplinks.$Shape} Uplinks
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Uplinks.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Uplinks();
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
                                if (!(message.regions && message.regions.length))
                                    message.regions = [];
                                message.regions.push($root.fraynet.bus.v1.Uplink.decode(reader, reader.size(), $undefined, _depth + 1));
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

                return Uplinks;
            })();

            v1.Uplink = (function() {

                /**
                 * Properties of an Uplink.
                 * @typedef {Object} fraynet.bus.v1.Uplink.$Properties
                 * @property {number|null} [region] Uplink region
                 * @property {number|null} [epoch] Uplink epoch
                 * @property {number|null} [stream] Uplink stream
                 * @property {boolean|null} [isOpen] Uplink isOpen
                 * @property {fraynet.bus.v1.StreamSlice.$Properties|null} [slice] Uplink slice
                 * @property {Uint8Array|null} [inputs] Uplink inputs
                 * @property {Uint8Array|null} [links] Uplink links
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
                 *   region?: number|null;
                 *   epoch?: number|null;
                 *   stream?: number|null;
                 *   isOpen?: boolean|null;
                 *   slice?: fraynet.bus.v1.StreamSlice.$Shape|null;
                 *   inputs?: Uint8Array|null;
                 *   links?: Uint8Array|null;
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
                 * Uplink region.
                 * @member {number} region
                 * @memberof fraynet.bus.v1.Uplink
                 * @instance
                 */
                Uplink.prototype.region = 0;

                /**
                 * Uplink epoch.
                 * @member {number} epoch
                 * @memberof fraynet.bus.v1.Uplink
                 * @instance
                 */
                Uplink.prototype.epoch = 0;

                /**
                 * Uplink stream.
                 * @member {number} stream
                 * @memberof fraynet.bus.v1.Uplink
                 * @instance
                 */
                Uplink.prototype.stream = 0;

                /**
                 * Uplink isOpen.
                 * @member {boolean} isOpen
                 * @memberof fraynet.bus.v1.Uplink
                 * @instance
                 */
                Uplink.prototype.isOpen = false;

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
                 * Uplink links.
                 * @member {Uint8Array} links
                 * @memberof fraynet.bus.v1.Uplink
                 * @instance
                 */
                Uplink.prototype.links = $util.newBuffer([]);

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
                    if (message.region != null && $Object.hasOwnProperty.call(message, "region") && message.region !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.region);
                    if (message.epoch != null && $Object.hasOwnProperty.call(message, "epoch") && message.epoch !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.epoch);
                    if (message.stream != null && $Object.hasOwnProperty.call(message, "stream") && message.stream !== 0)
                        writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.stream);
                    if (message.isOpen != null && $Object.hasOwnProperty.call(message, "isOpen") && message.isOpen !== false)
                        writer.uint32(/* id 4, wireType 0 =*/32).bool(message.isOpen);
                    if (message.slice != null && $Object.hasOwnProperty.call(message, "slice"))
                        $root.fraynet.bus.v1.StreamSlice.encode(message.slice, writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
                    if (message.inputs != null && $Object.hasOwnProperty.call(message, "inputs") && message.inputs.length)
                        writer.uint32(/* id 6, wireType 2 =*/50).bytes(message.inputs);
                    if (message.links != null && $Object.hasOwnProperty.call(message, "links") && message.links.length)
                        writer.uint32(/* id 7, wireType 2 =*/58).bytes(message.links);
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
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.stream = value;
                                else
                                    delete message.stream;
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
                                if (wireType !== 2)
                                    break;
                                message.slice = $root.fraynet.bus.v1.StreamSlice.decode(reader, reader.size(), $undefined, _depth + 1, message.slice);
                                continue;
                            }
                        case 6: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.inputs = value;
                                else
                                    delete message.inputs;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.links = value;
                                else
                                    delete message.links;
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

            v1.Downlinks = (function() {

                /**
                 * Properties of a Downlinks.
                 * @typedef {Object} fraynet.bus.v1.Downlinks.$Properties
                 * @property {Array.<fraynet.bus.v1.Downlink.$Properties>|null} [regions] Downlinks regions
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Downlinks.
                 * @memberof fraynet.bus.v1
                 * @interface IDownlinks
                 * @augments fraynet.bus.v1.Downlinks.$Properties
                 * @deprecated Use fraynet.bus.v1.Downlinks.$Properties instead.
                 */

                /**
                 * Shape of a Downlinks.
                 * @typedef {{
                 *   regions?: Array.<fraynet.bus.v1.Downlink.$Shape>|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * }} fraynet.bus.v1.Downlinks.$Shape
                 */

                /**
                 * Constructs a new Downlinks.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a Downlinks.
                 * @constructor
                 * @param {fraynet.bus.v1.Downlinks.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Downlinks = function (properties) {
                    this.regions = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Downlinks regions.
                 * @member {Array.<fraynet.bus.v1.Downlink.$Properties>} regions
                 * @memberof fraynet.bus.v1.Downlinks
                 * @instance
                 */
                Downlinks.prototype.regions = $util.emptyArray;

                /**
                 * Encodes the specified Downlinks message. Does not implicitly {@link fraynet.bus.v1.Downlinks.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Downlinks
                 * @static
                 * @param {fraynet.bus.v1.Downlinks.$Properties} message Downlinks message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Downlinks.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.regions != null && message.regions.length)
                        for (let i = 0; i < message.regions.length; ++i)
                            $root.fraynet.bus.v1.Downlink.encode(message.regions[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Downlinks message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Downlinks
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Downlinks & fraynet.bus.v1.Downlinks.$Shape} Downlinks
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Downlinks.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Downlinks();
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
                                if (!(message.regions && message.regions.length))
                                    message.regions = [];
                                message.regions.push($root.fraynet.bus.v1.Downlink.decode(reader, reader.size(), $undefined, _depth + 1));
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

                return Downlinks;
            })();

            v1.Downlink = (function() {

                /**
                 * Properties of a Downlink.
                 * @typedef {Object} fraynet.bus.v1.Downlink.$Properties
                 * @property {number|null} [region] Downlink region
                 * @property {number|null} [epoch] Downlink epoch
                 * @property {number|null} [stream] Downlink stream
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
                 *   stream?: number|null;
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
                 * Downlink stream.
                 * @member {number} stream
                 * @memberof fraynet.bus.v1.Downlink
                 * @instance
                 */
                Downlink.prototype.stream = 0;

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
                    if (message.stream != null && $Object.hasOwnProperty.call(message, "stream") && message.stream !== 0)
                        writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.stream);
                    if (message.slice != null && $Object.hasOwnProperty.call(message, "slice"))
                        $root.fraynet.bus.v1.StreamSlice.encode(message.slice, writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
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
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.stream = value;
                                else
                                    delete message.stream;
                                continue;
                            }
                        case 4: {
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
                 * @property {fraynet.bus.v1.Moved.$Properties|null} [moved] SessionEvent moved
                 * @property {fraynet.bus.v1.ChannelJoin.$Properties|null} [channelJoin] SessionEvent channelJoin
                 * @property {fraynet.bus.v1.PeerGroup.$Properties|null} [peerGroup] SessionEvent peerGroup
                 * @property {string|null} [trace] SessionEvent trace
                 * @property {"join"|"accept"|"data"|"close"|"moved"|"channelJoin"|"peerGroup"} [body] SessionEvent body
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
                 *   moved?: fraynet.bus.v1.Moved.$Shape|null;
                 *   channelJoin?: fraynet.bus.v1.ChannelJoin.$Shape|null;
                 *   peerGroup?: fraynet.bus.v1.PeerGroup.$Shape|null;
                 *   trace?: string|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * } & (
                 *   ({ body?: undefined; join?: null; accept?: null; data?: null; close?: null; moved?: null; channelJoin?: null; peerGroup?: null }|{ body?: "join"; join: fraynet.bus.v1.Join.$Shape; accept?: null; data?: null; close?: null; moved?: null; channelJoin?: null; peerGroup?: null }|{ body?: "accept"; join?: null; accept: fraynet.bus.v1.Accept.$Shape; data?: null; close?: null; moved?: null; channelJoin?: null; peerGroup?: null }|{ body?: "data"; join?: null; accept?: null; data: fraynet.bus.v1.Data.$Shape; close?: null; moved?: null; channelJoin?: null; peerGroup?: null }|{ body?: "close"; join?: null; accept?: null; data?: null; close: fraynet.bus.v1.Close.$Shape; moved?: null; channelJoin?: null; peerGroup?: null }|{ body?: "moved"; join?: null; accept?: null; data?: null; close?: null; moved: fraynet.bus.v1.Moved.$Shape; channelJoin?: null; peerGroup?: null }|{ body?: "channelJoin"; join?: null; accept?: null; data?: null; close?: null; moved?: null; channelJoin: fraynet.bus.v1.ChannelJoin.$Shape; peerGroup?: null }|{ body?: "peerGroup"; join?: null; accept?: null; data?: null; close?: null; moved?: null; channelJoin?: null; peerGroup: fraynet.bus.v1.PeerGroup.$Shape })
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

                /**
                 * SessionEvent moved.
                 * @member {fraynet.bus.v1.Moved.$Properties|null|undefined} moved
                 * @memberof fraynet.bus.v1.SessionEvent
                 * @instance
                 */
                SessionEvent.prototype.moved = null;

                /**
                 * SessionEvent channelJoin.
                 * @member {fraynet.bus.v1.ChannelJoin.$Properties|null|undefined} channelJoin
                 * @memberof fraynet.bus.v1.SessionEvent
                 * @instance
                 */
                SessionEvent.prototype.channelJoin = null;

                /**
                 * SessionEvent peerGroup.
                 * @member {fraynet.bus.v1.PeerGroup.$Properties|null|undefined} peerGroup
                 * @memberof fraynet.bus.v1.SessionEvent
                 * @instance
                 */
                SessionEvent.prototype.peerGroup = null;

                /**
                 * SessionEvent trace.
                 * @member {string} trace
                 * @memberof fraynet.bus.v1.SessionEvent
                 * @instance
                 */
                SessionEvent.prototype.trace = "";

                // OneOf field names bound to virtual getters and setters
                let $oneOfFields;

                /**
                 * SessionEvent body.
                 * @member {"join"|"accept"|"data"|"close"|"moved"|"channelJoin"|"peerGroup"|undefined} body
                 * @memberof fraynet.bus.v1.SessionEvent
                 * @instance
                 */
                $Object.defineProperty(SessionEvent.prototype, "body", {
                    get: $util.oneOfGetter($oneOfFields = ["join", "accept", "data", "close", "moved", "channelJoin", "peerGroup"]),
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
                    if (message.moved != null && $Object.hasOwnProperty.call(message, "moved"))
                        $root.fraynet.bus.v1.Moved.encode(message.moved, writer.uint32(/* id 6, wireType 2 =*/50).fork(), _depth + 1).ldelim();
                    if (message.trace != null && $Object.hasOwnProperty.call(message, "trace") && message.trace !== "")
                        writer.uint32(/* id 7, wireType 2 =*/58).string(message.trace);
                    if (message.channelJoin != null && $Object.hasOwnProperty.call(message, "channelJoin"))
                        $root.fraynet.bus.v1.ChannelJoin.encode(message.channelJoin, writer.uint32(/* id 8, wireType 2 =*/66).fork(), _depth + 1).ldelim();
                    if (message.peerGroup != null && $Object.hasOwnProperty.call(message, "peerGroup"))
                        $root.fraynet.bus.v1.PeerGroup.encode(message.peerGroup, writer.uint32(/* id 9, wireType 2 =*/74).fork(), _depth + 1).ldelim();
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
                        case 6: {
                                if (wireType !== 2)
                                    break;
                                message.moved = $root.fraynet.bus.v1.Moved.decode(reader, reader.size(), $undefined, _depth + 1, message.moved);
                                message.body = "moved";
                                continue;
                            }
                        case 8: {
                                if (wireType !== 2)
                                    break;
                                message.channelJoin = $root.fraynet.bus.v1.ChannelJoin.decode(reader, reader.size(), $undefined, _depth + 1, message.channelJoin);
                                message.body = "channelJoin";
                                continue;
                            }
                        case 9: {
                                if (wireType !== 2)
                                    break;
                                message.peerGroup = $root.fraynet.bus.v1.PeerGroup.decode(reader, reader.size(), $undefined, _depth + 1, message.peerGroup);
                                message.body = "peerGroup";
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.trace = value;
                                else
                                    delete message.trace;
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
                 * @property {boolean|null} [isResume] Join isResume
                 * @property {number|null} [have] Join have
                 * @property {string|null} [schemaHash] Join schemaHash
                 * @property {number|null} [mapCode] Join mapCode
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
                 * Join isResume.
                 * @member {boolean} isResume
                 * @memberof fraynet.bus.v1.Join
                 * @instance
                 */
                Join.prototype.isResume = false;

                /**
                 * Join have.
                 * @member {number} have
                 * @memberof fraynet.bus.v1.Join
                 * @instance
                 */
                Join.prototype.have = 0;

                /**
                 * Join schemaHash.
                 * @member {string} schemaHash
                 * @memberof fraynet.bus.v1.Join
                 * @instance
                 */
                Join.prototype.schemaHash = "";

                /**
                 * Join mapCode.
                 * @member {number} mapCode
                 * @memberof fraynet.bus.v1.Join
                 * @instance
                 */
                Join.prototype.mapCode = 0;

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
                    if (message.isResume != null && $Object.hasOwnProperty.call(message, "isResume") && message.isResume !== false)
                        writer.uint32(/* id 5, wireType 0 =*/40).bool(message.isResume);
                    if (message.have != null && $Object.hasOwnProperty.call(message, "have") && !$Object.is(message.have, 0))
                        writer.uint32(/* id 6, wireType 1 =*/49).double(message.have);
                    if (message.schemaHash != null && $Object.hasOwnProperty.call(message, "schemaHash") && message.schemaHash !== "")
                        writer.uint32(/* id 7, wireType 2 =*/58).string(message.schemaHash);
                    if (message.mapCode != null && $Object.hasOwnProperty.call(message, "mapCode") && message.mapCode !== 0)
                        writer.uint32(/* id 8, wireType 0 =*/64).uint32(message.mapCode);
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
                        case 5: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isResume = value;
                                else
                                    delete message.isResume;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.have = value;
                                else
                                    delete message.have;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.schemaHash = value;
                                else
                                    delete message.schemaHash;
                                continue;
                            }
                        case 8: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.mapCode = value;
                                else
                                    delete message.mapCode;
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

            v1.Moved = (function() {

                /**
                 * Properties of a Moved.
                 * @typedef {Object} fraynet.bus.v1.Moved.$Properties
                 * @property {number|null} [region] Moved region
                 * @property {number|null} [have] Moved have
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Moved.
                 * @memberof fraynet.bus.v1
                 * @interface IMoved
                 * @augments fraynet.bus.v1.Moved.$Properties
                 * @deprecated Use fraynet.bus.v1.Moved.$Properties instead.
                 */

                /**
                 * Shape of a Moved.
                 * @typedef {fraynet.bus.v1.Moved.$Properties} fraynet.bus.v1.Moved.$Shape
                 */

                /**
                 * Constructs a new Moved.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a Moved.
                 * @constructor
                 * @param {fraynet.bus.v1.Moved.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Moved = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Moved region.
                 * @member {number} region
                 * @memberof fraynet.bus.v1.Moved
                 * @instance
                 */
                Moved.prototype.region = 0;

                /**
                 * Moved have.
                 * @member {number} have
                 * @memberof fraynet.bus.v1.Moved
                 * @instance
                 */
                Moved.prototype.have = 0;

                /**
                 * Encodes the specified Moved message. Does not implicitly {@link fraynet.bus.v1.Moved.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Moved
                 * @static
                 * @param {fraynet.bus.v1.Moved.$Properties} message Moved message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Moved.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.region != null && $Object.hasOwnProperty.call(message, "region") && message.region !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.region);
                    if (message.have != null && $Object.hasOwnProperty.call(message, "have") && !$Object.is(message.have, 0))
                        writer.uint32(/* id 2, wireType 1 =*/17).double(message.have);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Moved message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Moved
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Moved & fraynet.bus.v1.Moved.$Shape} Moved
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Moved.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Moved();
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
                                    message.have = value;
                                else
                                    delete message.have;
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

                return Moved;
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
                 * @property {Array.<number>|null} [departed] RegionState departed
                 * @property {Array.<number>|null} [destinations] RegionState destinations
                 * @property {boolean|null} [hasHide] RegionState hasHide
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
                    this.departed = [];
                    this.destinations = [];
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
                 * RegionState departed.
                 * @member {Array.<number>} departed
                 * @memberof fraynet.bus.v1.RegionState
                 * @instance
                 */
                RegionState.prototype.departed = $util.emptyArray;

                /**
                 * RegionState destinations.
                 * @member {Array.<number>} destinations
                 * @memberof fraynet.bus.v1.RegionState
                 * @instance
                 */
                RegionState.prototype.destinations = $util.emptyArray;

                /**
                 * RegionState hasHide.
                 * @member {boolean} hasHide
                 * @memberof fraynet.bus.v1.RegionState
                 * @instance
                 */
                RegionState.prototype.hasHide = false;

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
                    if (message.departed != null && message.departed.length)
                        writer.uint32(/* id 11, wireType 2 =*/90).doubles(message.departed);
                    if (message.destinations != null && message.destinations.length)
                        writer.uint32(/* id 12, wireType 2 =*/98).uint32s(message.destinations);
                    if (message.hasHide != null && $Object.hasOwnProperty.call(message, "hasHide") && message.hasHide !== false)
                        writer.uint32(/* id 13, wireType 0 =*/104).bool(message.hasHide);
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
                        case 11: {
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
                        case 12: {
                                if (wireType === 2) {
                                    if (!(message.destinations && message.destinations.length))
                                        message.destinations = [];
                                    reader.uint32s(message.destinations);
                                    continue;
                                }
                                if (wireType !== 0)
                                    break;
                                if (!(message.destinations && message.destinations.length))
                                    message.destinations = [];
                                message.destinations.push(reader.uint32());
                                continue;
                            }
                        case 13: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.hasHide = value;
                                else
                                    delete message.hasHide;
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

            v1.Announcement = (function() {

                /**
                 * Properties of an Announcement.
                 * @typedef {Object} fraynet.bus.v1.Announcement.$Properties
                 * @property {number|null} [region] Announcement region
                 * @property {number|null} [epoch] Announcement epoch
                 * @property {Uint8Array|null} [events] Announcement events
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an Announcement.
                 * @memberof fraynet.bus.v1
                 * @interface IAnnouncement
                 * @augments fraynet.bus.v1.Announcement.$Properties
                 * @deprecated Use fraynet.bus.v1.Announcement.$Properties instead.
                 */

                /**
                 * Shape of an Announcement.
                 * @typedef {fraynet.bus.v1.Announcement.$Properties} fraynet.bus.v1.Announcement.$Shape
                 */

                /**
                 * Constructs a new Announcement.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents an Announcement.
                 * @constructor
                 * @param {fraynet.bus.v1.Announcement.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Announcement = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Announcement region.
                 * @member {number} region
                 * @memberof fraynet.bus.v1.Announcement
                 * @instance
                 */
                Announcement.prototype.region = 0;

                /**
                 * Announcement epoch.
                 * @member {number} epoch
                 * @memberof fraynet.bus.v1.Announcement
                 * @instance
                 */
                Announcement.prototype.epoch = 0;

                /**
                 * Announcement events.
                 * @member {Uint8Array} events
                 * @memberof fraynet.bus.v1.Announcement
                 * @instance
                 */
                Announcement.prototype.events = $util.newBuffer([]);

                /**
                 * Encodes the specified Announcement message. Does not implicitly {@link fraynet.bus.v1.Announcement.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Announcement
                 * @static
                 * @param {fraynet.bus.v1.Announcement.$Properties} message Announcement message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Announcement.encode = function (message, writer, _depth) {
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
                    if (message.events != null && $Object.hasOwnProperty.call(message, "events") && message.events.length)
                        writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.events);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an Announcement message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Announcement
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Announcement & fraynet.bus.v1.Announcement.$Shape} Announcement
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Announcement.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Announcement();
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
                                if ((value = reader.bytes()).length)
                                    message.events = value;
                                else
                                    delete message.events;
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

                return Announcement;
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
                 * @property {Array.<number>|null} [regions] Reports regions
                 * @property {Array.<fraynet.bus.v1.Promotion.$Properties>|null} [promotions] Reports promotions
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
                    this.regions = [];
                    this.promotions = [];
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
                 * Reports regions.
                 * @member {Array.<number>} regions
                 * @memberof fraynet.bus.v1.Reports
                 * @instance
                 */
                Reports.prototype.regions = $util.emptyArray;

                /**
                 * Reports promotions.
                 * @member {Array.<fraynet.bus.v1.Promotion.$Properties>} promotions
                 * @memberof fraynet.bus.v1.Reports
                 * @instance
                 */
                Reports.prototype.promotions = $util.emptyArray;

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
                    if (message.regions != null && message.regions.length)
                        writer.uint32(/* id 4, wireType 2 =*/34).uint32s(message.regions);
                    if (message.promotions != null && message.promotions.length)
                        for (let i = 0; i < message.promotions.length; ++i)
                            $root.fraynet.bus.v1.Promotion.encode(message.promotions[i], writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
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
                        case 4: {
                                if (wireType === 2) {
                                    if (!(message.regions && message.regions.length))
                                        message.regions = [];
                                    reader.uint32s(message.regions);
                                    continue;
                                }
                                if (wireType !== 0)
                                    break;
                                if (!(message.regions && message.regions.length))
                                    message.regions = [];
                                message.regions.push(reader.uint32());
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.promotions && message.promotions.length))
                                    message.promotions = [];
                                message.promotions.push($root.fraynet.bus.v1.Promotion.decode(reader, reader.size(), $undefined, _depth + 1));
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

            v1.Promotion = (function() {

                /**
                 * Properties of a Promotion.
                 * @typedef {Object} fraynet.bus.v1.Promotion.$Properties
                 * @property {number|null} [connection] Promotion connection
                 * @property {Array.<number>|null} [entities] Promotion entities
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Promotion.
                 * @memberof fraynet.bus.v1
                 * @interface IPromotion
                 * @augments fraynet.bus.v1.Promotion.$Properties
                 * @deprecated Use fraynet.bus.v1.Promotion.$Properties instead.
                 */

                /**
                 * Shape of a Promotion.
                 * @typedef {fraynet.bus.v1.Promotion.$Properties} fraynet.bus.v1.Promotion.$Shape
                 */

                /**
                 * Constructs a new Promotion.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a Promotion.
                 * @constructor
                 * @param {fraynet.bus.v1.Promotion.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Promotion = function (properties) {
                    this.entities = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Promotion connection.
                 * @member {number} connection
                 * @memberof fraynet.bus.v1.Promotion
                 * @instance
                 */
                Promotion.prototype.connection = 0;

                /**
                 * Promotion entities.
                 * @member {Array.<number>} entities
                 * @memberof fraynet.bus.v1.Promotion
                 * @instance
                 */
                Promotion.prototype.entities = $util.emptyArray;

                /**
                 * Encodes the specified Promotion message. Does not implicitly {@link fraynet.bus.v1.Promotion.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Promotion
                 * @static
                 * @param {fraynet.bus.v1.Promotion.$Properties} message Promotion message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Promotion.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.connection != null && $Object.hasOwnProperty.call(message, "connection") && message.connection !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.connection);
                    if (message.entities != null && message.entities.length)
                        writer.uint32(/* id 2, wireType 2 =*/18).doubles(message.entities);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Promotion message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Promotion
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Promotion & fraynet.bus.v1.Promotion.$Shape} Promotion
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Promotion.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Promotion();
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

                return Promotion;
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

            v1.Borders = (function() {

                /**
                 * Properties of a Borders.
                 * @typedef {Object} fraynet.bus.v1.Borders.$Properties
                 * @property {Array.<fraynet.bus.v1.Border.$Properties>|null} [borders] Borders borders
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Borders.
                 * @memberof fraynet.bus.v1
                 * @interface IBorders
                 * @augments fraynet.bus.v1.Borders.$Properties
                 * @deprecated Use fraynet.bus.v1.Borders.$Properties instead.
                 */

                /**
                 * Shape of a Borders.
                 * @typedef {{
                 *   borders?: Array.<fraynet.bus.v1.Border.$Shape>|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * }} fraynet.bus.v1.Borders.$Shape
                 */

                /**
                 * Constructs a new Borders.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a Borders.
                 * @constructor
                 * @param {fraynet.bus.v1.Borders.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Borders = function (properties) {
                    this.borders = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Borders borders.
                 * @member {Array.<fraynet.bus.v1.Border.$Properties>} borders
                 * @memberof fraynet.bus.v1.Borders
                 * @instance
                 */
                Borders.prototype.borders = $util.emptyArray;

                /**
                 * Encodes the specified Borders message. Does not implicitly {@link fraynet.bus.v1.Borders.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Borders
                 * @static
                 * @param {fraynet.bus.v1.Borders.$Properties} message Borders message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Borders.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.borders != null && message.borders.length)
                        for (let i = 0; i < message.borders.length; ++i)
                            $root.fraynet.bus.v1.Border.encode(message.borders[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Borders message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Borders
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Borders & fraynet.bus.v1.Borders.$Shape} Borders
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Borders.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Borders();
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
                                if (!(message.borders && message.borders.length))
                                    message.borders = [];
                                message.borders.push($root.fraynet.bus.v1.Border.decode(reader, reader.size(), $undefined, _depth + 1));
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

                return Borders;
            })();

            v1.Border = (function() {

                /**
                 * Properties of a Border.
                 * @typedef {Object} fraynet.bus.v1.Border.$Properties
                 * @property {number|null} [from] Border from
                 * @property {number|null} [epoch] Border epoch
                 * @property {number|null} [incarnation] Border incarnation
                 * @property {number|null} [to] Border to
                 * @property {number|null} [toIncarnation] Border toIncarnation
                 * @property {number|null} [tick] Border tick
                 * @property {fraynet.bus.v1.RegionSlice.$Properties|null} [slice] Border slice
                 * @property {number|null} [durable] Border durable
                 * @property {boolean|null} [wantsAnswer] Border wantsAnswer
                 * @property {Uint8Array|null} [ghosts] Border ghosts
                 * @property {string|null} [storageHash] Border storageHash
                 * @property {Array.<fraynet.bus.v1.GhostPlayer.$Properties>|null} [players] Border players
                 * @property {Array.<number>|null} [despawned] Border despawned
                 * @property {number|null} [ghostAck] Border ghostAck
                 * @property {Uint8Array|null} [inputs] Border inputs
                 * @property {boolean|null} [isMessagesOnly] Border isMessagesOnly
                 * @property {number|null} [ghostsSince] Border ghostsSince
                 * @property {Array.<number>|null} [ghostsLeft] Border ghostsLeft
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Border.
                 * @memberof fraynet.bus.v1
                 * @interface IBorder
                 * @augments fraynet.bus.v1.Border.$Properties
                 * @deprecated Use fraynet.bus.v1.Border.$Properties instead.
                 */

                /**
                 * Shape of a Border.
                 * @typedef {{
                 *   from?: number|null;
                 *   epoch?: number|null;
                 *   incarnation?: number|null;
                 *   to?: number|null;
                 *   toIncarnation?: number|null;
                 *   tick?: number|null;
                 *   slice?: fraynet.bus.v1.RegionSlice.$Shape|null;
                 *   durable?: number|null;
                 *   wantsAnswer?: boolean|null;
                 *   ghosts?: Uint8Array|null;
                 *   storageHash?: string|null;
                 *   players?: Array.<fraynet.bus.v1.GhostPlayer.$Shape>|null;
                 *   despawned?: Array.<number>|null;
                 *   ghostAck?: number|null;
                 *   inputs?: Uint8Array|null;
                 *   isMessagesOnly?: boolean|null;
                 *   ghostsSince?: number|null;
                 *   ghostsLeft?: Array.<number>|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * }} fraynet.bus.v1.Border.$Shape
                 */

                /**
                 * Constructs a new Border.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a Border.
                 * @constructor
                 * @param {fraynet.bus.v1.Border.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Border = function (properties) {
                    this.players = [];
                    this.despawned = [];
                    this.ghostsLeft = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Border from.
                 * @member {number} from
                 * @memberof fraynet.bus.v1.Border
                 * @instance
                 */
                Border.prototype.from = 0;

                /**
                 * Border epoch.
                 * @member {number} epoch
                 * @memberof fraynet.bus.v1.Border
                 * @instance
                 */
                Border.prototype.epoch = 0;

                /**
                 * Border incarnation.
                 * @member {number} incarnation
                 * @memberof fraynet.bus.v1.Border
                 * @instance
                 */
                Border.prototype.incarnation = 0;

                /**
                 * Border to.
                 * @member {number} to
                 * @memberof fraynet.bus.v1.Border
                 * @instance
                 */
                Border.prototype.to = 0;

                /**
                 * Border toIncarnation.
                 * @member {number} toIncarnation
                 * @memberof fraynet.bus.v1.Border
                 * @instance
                 */
                Border.prototype.toIncarnation = 0;

                /**
                 * Border tick.
                 * @member {number} tick
                 * @memberof fraynet.bus.v1.Border
                 * @instance
                 */
                Border.prototype.tick = 0;

                /**
                 * Border slice.
                 * @member {fraynet.bus.v1.RegionSlice.$Properties|null|undefined} slice
                 * @memberof fraynet.bus.v1.Border
                 * @instance
                 */
                Border.prototype.slice = null;

                /**
                 * Border durable.
                 * @member {number} durable
                 * @memberof fraynet.bus.v1.Border
                 * @instance
                 */
                Border.prototype.durable = 0;

                /**
                 * Border wantsAnswer.
                 * @member {boolean} wantsAnswer
                 * @memberof fraynet.bus.v1.Border
                 * @instance
                 */
                Border.prototype.wantsAnswer = false;

                /**
                 * Border ghosts.
                 * @member {Uint8Array} ghosts
                 * @memberof fraynet.bus.v1.Border
                 * @instance
                 */
                Border.prototype.ghosts = $util.newBuffer([]);

                /**
                 * Border storageHash.
                 * @member {string} storageHash
                 * @memberof fraynet.bus.v1.Border
                 * @instance
                 */
                Border.prototype.storageHash = "";

                /**
                 * Border players.
                 * @member {Array.<fraynet.bus.v1.GhostPlayer.$Properties>} players
                 * @memberof fraynet.bus.v1.Border
                 * @instance
                 */
                Border.prototype.players = $util.emptyArray;

                /**
                 * Border despawned.
                 * @member {Array.<number>} despawned
                 * @memberof fraynet.bus.v1.Border
                 * @instance
                 */
                Border.prototype.despawned = $util.emptyArray;

                /**
                 * Border ghostAck.
                 * @member {number} ghostAck
                 * @memberof fraynet.bus.v1.Border
                 * @instance
                 */
                Border.prototype.ghostAck = 0;

                /**
                 * Border inputs.
                 * @member {Uint8Array} inputs
                 * @memberof fraynet.bus.v1.Border
                 * @instance
                 */
                Border.prototype.inputs = $util.newBuffer([]);

                /**
                 * Border isMessagesOnly.
                 * @member {boolean} isMessagesOnly
                 * @memberof fraynet.bus.v1.Border
                 * @instance
                 */
                Border.prototype.isMessagesOnly = false;

                /**
                 * Border ghostsSince.
                 * @member {number} ghostsSince
                 * @memberof fraynet.bus.v1.Border
                 * @instance
                 */
                Border.prototype.ghostsSince = 0;

                /**
                 * Border ghostsLeft.
                 * @member {Array.<number>} ghostsLeft
                 * @memberof fraynet.bus.v1.Border
                 * @instance
                 */
                Border.prototype.ghostsLeft = $util.emptyArray;

                /**
                 * Encodes the specified Border message. Does not implicitly {@link fraynet.bus.v1.Border.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Border
                 * @static
                 * @param {fraynet.bus.v1.Border.$Properties} message Border message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Border.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.from != null && $Object.hasOwnProperty.call(message, "from") && message.from !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.from);
                    if (message.epoch != null && $Object.hasOwnProperty.call(message, "epoch") && message.epoch !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.epoch);
                    if (message.incarnation != null && $Object.hasOwnProperty.call(message, "incarnation") && message.incarnation !== 0)
                        writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.incarnation);
                    if (message.to != null && $Object.hasOwnProperty.call(message, "to") && message.to !== 0)
                        writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.to);
                    if (message.toIncarnation != null && $Object.hasOwnProperty.call(message, "toIncarnation") && message.toIncarnation !== 0)
                        writer.uint32(/* id 5, wireType 0 =*/40).uint32(message.toIncarnation);
                    if (message.tick != null && $Object.hasOwnProperty.call(message, "tick") && !$Object.is(message.tick, 0))
                        writer.uint32(/* id 6, wireType 1 =*/49).double(message.tick);
                    if (message.slice != null && $Object.hasOwnProperty.call(message, "slice"))
                        $root.fraynet.bus.v1.RegionSlice.encode(message.slice, writer.uint32(/* id 7, wireType 2 =*/58).fork(), _depth + 1).ldelim();
                    if (message.durable != null && $Object.hasOwnProperty.call(message, "durable") && !$Object.is(message.durable, 0))
                        writer.uint32(/* id 8, wireType 1 =*/65).double(message.durable);
                    if (message.wantsAnswer != null && $Object.hasOwnProperty.call(message, "wantsAnswer") && message.wantsAnswer !== false)
                        writer.uint32(/* id 9, wireType 0 =*/72).bool(message.wantsAnswer);
                    if (message.ghosts != null && $Object.hasOwnProperty.call(message, "ghosts") && message.ghosts.length)
                        writer.uint32(/* id 10, wireType 2 =*/82).bytes(message.ghosts);
                    if (message.storageHash != null && $Object.hasOwnProperty.call(message, "storageHash") && message.storageHash !== "")
                        writer.uint32(/* id 11, wireType 2 =*/90).string(message.storageHash);
                    if (message.players != null && message.players.length)
                        for (let i = 0; i < message.players.length; ++i)
                            $root.fraynet.bus.v1.GhostPlayer.encode(message.players[i], writer.uint32(/* id 12, wireType 2 =*/98).fork(), _depth + 1).ldelim();
                    if (message.despawned != null && message.despawned.length)
                        writer.uint32(/* id 13, wireType 2 =*/106).doubles(message.despawned);
                    if (message.ghostAck != null && $Object.hasOwnProperty.call(message, "ghostAck") && !$Object.is(message.ghostAck, 0))
                        writer.uint32(/* id 14, wireType 1 =*/113).double(message.ghostAck);
                    if (message.inputs != null && $Object.hasOwnProperty.call(message, "inputs") && message.inputs.length)
                        writer.uint32(/* id 15, wireType 2 =*/122).bytes(message.inputs);
                    if (message.isMessagesOnly != null && $Object.hasOwnProperty.call(message, "isMessagesOnly") && message.isMessagesOnly !== false)
                        writer.uint32(/* id 16, wireType 0 =*/128).bool(message.isMessagesOnly);
                    if (message.ghostsSince != null && $Object.hasOwnProperty.call(message, "ghostsSince") && !$Object.is(message.ghostsSince, 0))
                        writer.uint32(/* id 17, wireType 1 =*/137).double(message.ghostsSince);
                    if (message.ghostsLeft != null && message.ghostsLeft.length)
                        writer.uint32(/* id 18, wireType 2 =*/146).doubles(message.ghostsLeft);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Border message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Border
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Border & fraynet.bus.v1.Border.$Shape} Border
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Border.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Border();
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
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.epoch = value;
                                else
                                    delete message.epoch;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.incarnation = value;
                                else
                                    delete message.incarnation;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.to = value;
                                else
                                    delete message.to;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.toIncarnation = value;
                                else
                                    delete message.toIncarnation;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.tick = value;
                                else
                                    delete message.tick;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                message.slice = $root.fraynet.bus.v1.RegionSlice.decode(reader, reader.size(), $undefined, _depth + 1, message.slice);
                                continue;
                            }
                        case 8: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.durable = value;
                                else
                                    delete message.durable;
                                continue;
                            }
                        case 9: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.wantsAnswer = value;
                                else
                                    delete message.wantsAnswer;
                                continue;
                            }
                        case 10: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.ghosts = value;
                                else
                                    delete message.ghosts;
                                continue;
                            }
                        case 11: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.storageHash = value;
                                else
                                    delete message.storageHash;
                                continue;
                            }
                        case 12: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.players && message.players.length))
                                    message.players = [];
                                message.players.push($root.fraynet.bus.v1.GhostPlayer.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 13: {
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
                        case 14: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.ghostAck = value;
                                else
                                    delete message.ghostAck;
                                continue;
                            }
                        case 15: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.bytes()).length)
                                    message.inputs = value;
                                else
                                    delete message.inputs;
                                continue;
                            }
                        case 16: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isMessagesOnly = value;
                                else
                                    delete message.isMessagesOnly;
                                continue;
                            }
                        case 17: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.ghostsSince = value;
                                else
                                    delete message.ghostsSince;
                                continue;
                            }
                        case 18: {
                                if (wireType === 2) {
                                    if (!(message.ghostsLeft && message.ghostsLeft.length))
                                        message.ghostsLeft = [];
                                    reader.doubles(message.ghostsLeft);
                                    continue;
                                }
                                if (wireType !== 1)
                                    break;
                                if (!(message.ghostsLeft && message.ghostsLeft.length))
                                    message.ghostsLeft = [];
                                message.ghostsLeft.push(reader.double());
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

                return Border;
            })();

            v1.GhostPlayer = (function() {

                /**
                 * Properties of a GhostPlayer.
                 * @typedef {Object} fraynet.bus.v1.GhostPlayer.$Properties
                 * @property {number|null} [entity] GhostPlayer entity
                 * @property {string|null} [account] GhostPlayer account
                 * @property {number|null} [loginEpoch] GhostPlayer loginEpoch
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a GhostPlayer.
                 * @memberof fraynet.bus.v1
                 * @interface IGhostPlayer
                 * @augments fraynet.bus.v1.GhostPlayer.$Properties
                 * @deprecated Use fraynet.bus.v1.GhostPlayer.$Properties instead.
                 */

                /**
                 * Shape of a GhostPlayer.
                 * @typedef {fraynet.bus.v1.GhostPlayer.$Properties} fraynet.bus.v1.GhostPlayer.$Shape
                 */

                /**
                 * Constructs a new GhostPlayer.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a GhostPlayer.
                 * @constructor
                 * @param {fraynet.bus.v1.GhostPlayer.$Properties=} [properties] Properties to set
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
                 * @memberof fraynet.bus.v1.GhostPlayer
                 * @instance
                 */
                GhostPlayer.prototype.entity = 0;

                /**
                 * GhostPlayer account.
                 * @member {string} account
                 * @memberof fraynet.bus.v1.GhostPlayer
                 * @instance
                 */
                GhostPlayer.prototype.account = "";

                /**
                 * GhostPlayer loginEpoch.
                 * @member {number} loginEpoch
                 * @memberof fraynet.bus.v1.GhostPlayer
                 * @instance
                 */
                GhostPlayer.prototype.loginEpoch = 0;

                /**
                 * Encodes the specified GhostPlayer message. Does not implicitly {@link fraynet.bus.v1.GhostPlayer.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.GhostPlayer
                 * @static
                 * @param {fraynet.bus.v1.GhostPlayer.$Properties} message GhostPlayer message or plain object to encode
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
                    if (message.loginEpoch != null && $Object.hasOwnProperty.call(message, "loginEpoch") && !$Object.is(message.loginEpoch, 0))
                        writer.uint32(/* id 3, wireType 1 =*/25).double(message.loginEpoch);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a GhostPlayer message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.GhostPlayer
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.GhostPlayer & fraynet.bus.v1.GhostPlayer.$Shape} GhostPlayer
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
                    message = _target || new $root.fraynet.bus.v1.GhostPlayer();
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
                                    message.loginEpoch = value;
                                else
                                    delete message.loginEpoch;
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

            v1.RegionSlice = (function() {

                /**
                 * Properties of a RegionSlice.
                 * @typedef {Object} fraynet.bus.v1.RegionSlice.$Properties
                 * @property {number|null} [first] RegionSlice first
                 * @property {number|null} [ack] RegionSlice ack
                 * @property {Array.<fraynet.bus.v1.RegionMessage.$Properties>|null} [events] RegionSlice events
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a RegionSlice.
                 * @memberof fraynet.bus.v1
                 * @interface IRegionSlice
                 * @augments fraynet.bus.v1.RegionSlice.$Properties
                 * @deprecated Use fraynet.bus.v1.RegionSlice.$Properties instead.
                 */

                /**
                 * Shape of a RegionSlice.
                 * @typedef {{
                 *   first?: number|null;
                 *   ack?: number|null;
                 *   events?: Array.<fraynet.bus.v1.RegionMessage.$Shape>|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * }} fraynet.bus.v1.RegionSlice.$Shape
                 */

                /**
                 * Constructs a new RegionSlice.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a RegionSlice.
                 * @constructor
                 * @param {fraynet.bus.v1.RegionSlice.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const RegionSlice = function (properties) {
                    this.events = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * RegionSlice first.
                 * @member {number} first
                 * @memberof fraynet.bus.v1.RegionSlice
                 * @instance
                 */
                RegionSlice.prototype.first = 0;

                /**
                 * RegionSlice ack.
                 * @member {number} ack
                 * @memberof fraynet.bus.v1.RegionSlice
                 * @instance
                 */
                RegionSlice.prototype.ack = 0;

                /**
                 * RegionSlice events.
                 * @member {Array.<fraynet.bus.v1.RegionMessage.$Properties>} events
                 * @memberof fraynet.bus.v1.RegionSlice
                 * @instance
                 */
                RegionSlice.prototype.events = $util.emptyArray;

                /**
                 * Encodes the specified RegionSlice message. Does not implicitly {@link fraynet.bus.v1.RegionSlice.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.RegionSlice
                 * @static
                 * @param {fraynet.bus.v1.RegionSlice.$Properties} message RegionSlice message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                RegionSlice.encode = function (message, writer, _depth) {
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
                            $root.fraynet.bus.v1.RegionMessage.encode(message.events[i], writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a RegionSlice message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.RegionSlice
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.RegionSlice & fraynet.bus.v1.RegionSlice.$Shape} RegionSlice
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                RegionSlice.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.RegionSlice();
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
                                message.events.push($root.fraynet.bus.v1.RegionMessage.decode(reader, reader.size(), $undefined, _depth + 1));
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

                return RegionSlice;
            })();

            v1.RegionMessage = (function() {

                /**
                 * Properties of a RegionMessage.
                 * @typedef {Object} fraynet.bus.v1.RegionMessage.$Properties
                 * @property {number|null} [entity] RegionMessage entity
                 * @property {number|null} [hops] RegionMessage hops
                 * @property {fraynet.bus.v1.Handoff.$Properties|null} [handoff] RegionMessage handoff
                 * @property {fraynet.bus.v1.Effect.$Properties|null} [effect] RegionMessage effect
                 * @property {fraynet.bus.v1.ReliableEvent.$Properties|null} [reliableEvent] RegionMessage reliableEvent
                 * @property {fraynet.bus.v1.TaskDone.$Properties|null} [taskDone] RegionMessage taskDone
                 * @property {number|null} [serial] RegionMessage serial
                 * @property {string|null} [account] RegionMessage account
                 * @property {number|null} [tick] RegionMessage tick
                 * @property {number|null} [migration] RegionMessage migration
                 * @property {"handoff"|"effect"|"reliableEvent"|"taskDone"} [body] RegionMessage body
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a RegionMessage.
                 * @memberof fraynet.bus.v1
                 * @interface IRegionMessage
                 * @augments fraynet.bus.v1.RegionMessage.$Properties
                 * @deprecated Use fraynet.bus.v1.RegionMessage.$Properties instead.
                 */

                /**
                 * Narrowed shape of a RegionMessage.
                 * @typedef {{
                 *   entity?: number|null;
                 *   hops?: number|null;
                 *   handoff?: fraynet.bus.v1.Handoff.$Shape|null;
                 *   effect?: fraynet.bus.v1.Effect.$Shape|null;
                 *   reliableEvent?: fraynet.bus.v1.ReliableEvent.$Shape|null;
                 *   taskDone?: fraynet.bus.v1.TaskDone.$Shape|null;
                 *   serial?: number|null;
                 *   account?: string|null;
                 *   tick?: number|null;
                 *   migration?: number|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * } & (
                 *   ({ body?: undefined; handoff?: null; effect?: null; reliableEvent?: null; taskDone?: null }|{ body?: "handoff"; handoff: fraynet.bus.v1.Handoff.$Shape; effect?: null; reliableEvent?: null; taskDone?: null }|{ body?: "effect"; handoff?: null; effect: fraynet.bus.v1.Effect.$Shape; reliableEvent?: null; taskDone?: null }|{ body?: "reliableEvent"; handoff?: null; effect?: null; reliableEvent: fraynet.bus.v1.ReliableEvent.$Shape; taskDone?: null }|{ body?: "taskDone"; handoff?: null; effect?: null; reliableEvent?: null; taskDone: fraynet.bus.v1.TaskDone.$Shape })
                 * )} fraynet.bus.v1.RegionMessage.$Shape
                 */

                /**
                 * Constructs a new RegionMessage.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a RegionMessage.
                 * @constructor
                 * @param {fraynet.bus.v1.RegionMessage.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const RegionMessage = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * RegionMessage entity.
                 * @member {number} entity
                 * @memberof fraynet.bus.v1.RegionMessage
                 * @instance
                 */
                RegionMessage.prototype.entity = 0;

                /**
                 * RegionMessage hops.
                 * @member {number} hops
                 * @memberof fraynet.bus.v1.RegionMessage
                 * @instance
                 */
                RegionMessage.prototype.hops = 0;

                /**
                 * RegionMessage handoff.
                 * @member {fraynet.bus.v1.Handoff.$Properties|null|undefined} handoff
                 * @memberof fraynet.bus.v1.RegionMessage
                 * @instance
                 */
                RegionMessage.prototype.handoff = null;

                /**
                 * RegionMessage effect.
                 * @member {fraynet.bus.v1.Effect.$Properties|null|undefined} effect
                 * @memberof fraynet.bus.v1.RegionMessage
                 * @instance
                 */
                RegionMessage.prototype.effect = null;

                /**
                 * RegionMessage reliableEvent.
                 * @member {fraynet.bus.v1.ReliableEvent.$Properties|null|undefined} reliableEvent
                 * @memberof fraynet.bus.v1.RegionMessage
                 * @instance
                 */
                RegionMessage.prototype.reliableEvent = null;

                /**
                 * RegionMessage taskDone.
                 * @member {fraynet.bus.v1.TaskDone.$Properties|null|undefined} taskDone
                 * @memberof fraynet.bus.v1.RegionMessage
                 * @instance
                 */
                RegionMessage.prototype.taskDone = null;

                /**
                 * RegionMessage serial.
                 * @member {number} serial
                 * @memberof fraynet.bus.v1.RegionMessage
                 * @instance
                 */
                RegionMessage.prototype.serial = 0;

                /**
                 * RegionMessage account.
                 * @member {string} account
                 * @memberof fraynet.bus.v1.RegionMessage
                 * @instance
                 */
                RegionMessage.prototype.account = "";

                /**
                 * RegionMessage tick.
                 * @member {number} tick
                 * @memberof fraynet.bus.v1.RegionMessage
                 * @instance
                 */
                RegionMessage.prototype.tick = 0;

                /**
                 * RegionMessage migration.
                 * @member {number} migration
                 * @memberof fraynet.bus.v1.RegionMessage
                 * @instance
                 */
                RegionMessage.prototype.migration = 0;

                // OneOf field names bound to virtual getters and setters
                let $oneOfFields;

                /**
                 * RegionMessage body.
                 * @member {"handoff"|"effect"|"reliableEvent"|"taskDone"|undefined} body
                 * @memberof fraynet.bus.v1.RegionMessage
                 * @instance
                 */
                $Object.defineProperty(RegionMessage.prototype, "body", {
                    get: $util.oneOfGetter($oneOfFields = ["handoff", "effect", "reliableEvent", "taskDone"]),
                    set: $util.oneOfSetter($oneOfFields)
                });

                /**
                 * Encodes the specified RegionMessage message. Does not implicitly {@link fraynet.bus.v1.RegionMessage.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.RegionMessage
                 * @static
                 * @param {fraynet.bus.v1.RegionMessage.$Properties} message RegionMessage message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                RegionMessage.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.entity != null && $Object.hasOwnProperty.call(message, "entity") && !$Object.is(message.entity, 0))
                        writer.uint32(/* id 1, wireType 1 =*/9).double(message.entity);
                    if (message.hops != null && $Object.hasOwnProperty.call(message, "hops") && message.hops !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.hops);
                    if (message.handoff != null && $Object.hasOwnProperty.call(message, "handoff"))
                        $root.fraynet.bus.v1.Handoff.encode(message.handoff, writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                    if (message.effect != null && $Object.hasOwnProperty.call(message, "effect"))
                        $root.fraynet.bus.v1.Effect.encode(message.effect, writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                    if (message.reliableEvent != null && $Object.hasOwnProperty.call(message, "reliableEvent"))
                        $root.fraynet.bus.v1.ReliableEvent.encode(message.reliableEvent, writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
                    if (message.taskDone != null && $Object.hasOwnProperty.call(message, "taskDone"))
                        $root.fraynet.bus.v1.TaskDone.encode(message.taskDone, writer.uint32(/* id 6, wireType 2 =*/50).fork(), _depth + 1).ldelim();
                    if (message.serial != null && $Object.hasOwnProperty.call(message, "serial") && !$Object.is(message.serial, 0))
                        writer.uint32(/* id 7, wireType 1 =*/57).double(message.serial);
                    if (message.account != null && $Object.hasOwnProperty.call(message, "account") && message.account !== "")
                        writer.uint32(/* id 8, wireType 2 =*/66).string(message.account);
                    if (message.tick != null && $Object.hasOwnProperty.call(message, "tick") && !$Object.is(message.tick, 0))
                        writer.uint32(/* id 9, wireType 1 =*/73).double(message.tick);
                    if (message.migration != null && $Object.hasOwnProperty.call(message, "migration") && message.migration !== 0)
                        writer.uint32(/* id 10, wireType 0 =*/80).uint32(message.migration);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a RegionMessage message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.RegionMessage
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.RegionMessage & fraynet.bus.v1.RegionMessage.$Shape} RegionMessage
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                RegionMessage.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.RegionMessage();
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
                                    message.hops = value;
                                else
                                    delete message.hops;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                message.handoff = $root.fraynet.bus.v1.Handoff.decode(reader, reader.size(), $undefined, _depth + 1, message.handoff);
                                message.body = "handoff";
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                message.effect = $root.fraynet.bus.v1.Effect.decode(reader, reader.size(), $undefined, _depth + 1, message.effect);
                                message.body = "effect";
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                message.reliableEvent = $root.fraynet.bus.v1.ReliableEvent.decode(reader, reader.size(), $undefined, _depth + 1, message.reliableEvent);
                                message.body = "reliableEvent";
                                continue;
                            }
                        case 6: {
                                if (wireType !== 2)
                                    break;
                                message.taskDone = $root.fraynet.bus.v1.TaskDone.decode(reader, reader.size(), $undefined, _depth + 1, message.taskDone);
                                message.body = "taskDone";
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
                        case 8: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.account = value;
                                else
                                    delete message.account;
                                continue;
                            }
                        case 9: {
                                if (wireType !== 1)
                                    break;
                                if (!$Object.is(value = reader.double(), 0))
                                    message.tick = value;
                                else
                                    delete message.tick;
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

                return RegionMessage;
            })();

            v1.Handoff = (function() {

                /**
                 * Properties of a Handoff.
                 * @typedef {Object} fraynet.bus.v1.Handoff.$Properties
                 * @property {Uint8Array|null} [contents] Handoff contents
                 * @property {boolean|null} [isStale] Handoff isStale
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Handoff.
                 * @memberof fraynet.bus.v1
                 * @interface IHandoff
                 * @augments fraynet.bus.v1.Handoff.$Properties
                 * @deprecated Use fraynet.bus.v1.Handoff.$Properties instead.
                 */

                /**
                 * Shape of a Handoff.
                 * @typedef {fraynet.bus.v1.Handoff.$Properties} fraynet.bus.v1.Handoff.$Shape
                 */

                /**
                 * Constructs a new Handoff.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a Handoff.
                 * @constructor
                 * @param {fraynet.bus.v1.Handoff.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Handoff = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Handoff contents.
                 * @member {Uint8Array} contents
                 * @memberof fraynet.bus.v1.Handoff
                 * @instance
                 */
                Handoff.prototype.contents = $util.newBuffer([]);

                /**
                 * Handoff isStale.
                 * @member {boolean} isStale
                 * @memberof fraynet.bus.v1.Handoff
                 * @instance
                 */
                Handoff.prototype.isStale = false;

                /**
                 * Encodes the specified Handoff message. Does not implicitly {@link fraynet.bus.v1.Handoff.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Handoff
                 * @static
                 * @param {fraynet.bus.v1.Handoff.$Properties} message Handoff message or plain object to encode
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
                 * Decodes a Handoff message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Handoff
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Handoff & fraynet.bus.v1.Handoff.$Shape} Handoff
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
                    message = _target || new $root.fraynet.bus.v1.Handoff();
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

                return Handoff;
            })();

            v1.Effect = (function() {

                /**
                 * Properties of an Effect.
                 * @typedef {Object} fraynet.bus.v1.Effect.$Properties
                 * @property {string|null} [name] Effect name
                 * @property {string|null} [shape] Effect shape
                 * @property {Uint8Array|null} [lanes] Effect lanes
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an Effect.
                 * @memberof fraynet.bus.v1
                 * @interface IEffect
                 * @augments fraynet.bus.v1.Effect.$Properties
                 * @deprecated Use fraynet.bus.v1.Effect.$Properties instead.
                 */

                /**
                 * Shape of an Effect.
                 * @typedef {fraynet.bus.v1.Effect.$Properties} fraynet.bus.v1.Effect.$Shape
                 */

                /**
                 * Constructs a new Effect.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents an Effect.
                 * @constructor
                 * @param {fraynet.bus.v1.Effect.$Properties=} [properties] Properties to set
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
                 * @memberof fraynet.bus.v1.Effect
                 * @instance
                 */
                Effect.prototype.name = "";

                /**
                 * Effect shape.
                 * @member {string} shape
                 * @memberof fraynet.bus.v1.Effect
                 * @instance
                 */
                Effect.prototype.shape = "";

                /**
                 * Effect lanes.
                 * @member {Uint8Array} lanes
                 * @memberof fraynet.bus.v1.Effect
                 * @instance
                 */
                Effect.prototype.lanes = $util.newBuffer([]);

                /**
                 * Encodes the specified Effect message. Does not implicitly {@link fraynet.bus.v1.Effect.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Effect
                 * @static
                 * @param {fraynet.bus.v1.Effect.$Properties} message Effect message or plain object to encode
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
                 * @memberof fraynet.bus.v1.Effect
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Effect & fraynet.bus.v1.Effect.$Shape} Effect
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
                    message = _target || new $root.fraynet.bus.v1.Effect();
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

            v1.ReliableEvent = (function() {

                /**
                 * Properties of a ReliableEvent.
                 * @typedef {Object} fraynet.bus.v1.ReliableEvent.$Properties
                 * @property {number|null} [event] ReliableEvent event
                 * @property {number|null} [tick] ReliableEvent tick
                 * @property {Uint8Array|null} [lanes] ReliableEvent lanes
                 * @property {number|null} [source] ReliableEvent source
                 * @property {number|null} [visibleTo] ReliableEvent visibleTo
                 * @property {number|null} [origin] ReliableEvent origin
                 * @property {number|null} [serial] ReliableEvent serial
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a ReliableEvent.
                 * @memberof fraynet.bus.v1
                 * @interface IReliableEvent
                 * @augments fraynet.bus.v1.ReliableEvent.$Properties
                 * @deprecated Use fraynet.bus.v1.ReliableEvent.$Properties instead.
                 */

                /**
                 * Shape of a ReliableEvent.
                 * @typedef {fraynet.bus.v1.ReliableEvent.$Properties} fraynet.bus.v1.ReliableEvent.$Shape
                 */

                /**
                 * Constructs a new ReliableEvent.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a ReliableEvent.
                 * @constructor
                 * @param {fraynet.bus.v1.ReliableEvent.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const ReliableEvent = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * ReliableEvent event.
                 * @member {number} event
                 * @memberof fraynet.bus.v1.ReliableEvent
                 * @instance
                 */
                ReliableEvent.prototype.event = 0;

                /**
                 * ReliableEvent tick.
                 * @member {number} tick
                 * @memberof fraynet.bus.v1.ReliableEvent
                 * @instance
                 */
                ReliableEvent.prototype.tick = 0;

                /**
                 * ReliableEvent lanes.
                 * @member {Uint8Array} lanes
                 * @memberof fraynet.bus.v1.ReliableEvent
                 * @instance
                 */
                ReliableEvent.prototype.lanes = $util.newBuffer([]);

                /**
                 * ReliableEvent source.
                 * @member {number} source
                 * @memberof fraynet.bus.v1.ReliableEvent
                 * @instance
                 */
                ReliableEvent.prototype.source = 0;

                /**
                 * ReliableEvent visibleTo.
                 * @member {number} visibleTo
                 * @memberof fraynet.bus.v1.ReliableEvent
                 * @instance
                 */
                ReliableEvent.prototype.visibleTo = 0;

                /**
                 * ReliableEvent origin.
                 * @member {number} origin
                 * @memberof fraynet.bus.v1.ReliableEvent
                 * @instance
                 */
                ReliableEvent.prototype.origin = 0;

                /**
                 * ReliableEvent serial.
                 * @member {number} serial
                 * @memberof fraynet.bus.v1.ReliableEvent
                 * @instance
                 */
                ReliableEvent.prototype.serial = 0;

                /**
                 * Encodes the specified ReliableEvent message. Does not implicitly {@link fraynet.bus.v1.ReliableEvent.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.ReliableEvent
                 * @static
                 * @param {fraynet.bus.v1.ReliableEvent.$Properties} message ReliableEvent message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                ReliableEvent.encode = function (message, writer, _depth) {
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
                 * Decodes a ReliableEvent message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.ReliableEvent
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.ReliableEvent & fraynet.bus.v1.ReliableEvent.$Shape} ReliableEvent
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                ReliableEvent.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.ReliableEvent();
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

                return ReliableEvent;
            })();

            v1.TaskDone = (function() {

                /**
                 * Properties of a TaskDone.
                 * @typedef {Object} fraynet.bus.v1.TaskDone.$Properties
                 * @property {string|null} [name] TaskDone name
                 * @property {string|null} [data] TaskDone data
                 * @property {string|null} [outcome] TaskDone outcome
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a TaskDone.
                 * @memberof fraynet.bus.v1
                 * @interface ITaskDone
                 * @augments fraynet.bus.v1.TaskDone.$Properties
                 * @deprecated Use fraynet.bus.v1.TaskDone.$Properties instead.
                 */

                /**
                 * Shape of a TaskDone.
                 * @typedef {fraynet.bus.v1.TaskDone.$Properties} fraynet.bus.v1.TaskDone.$Shape
                 */

                /**
                 * Constructs a new TaskDone.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a TaskDone.
                 * @constructor
                 * @param {fraynet.bus.v1.TaskDone.$Properties=} [properties] Properties to set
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
                 * @memberof fraynet.bus.v1.TaskDone
                 * @instance
                 */
                TaskDone.prototype.name = "";

                /**
                 * TaskDone data.
                 * @member {string} data
                 * @memberof fraynet.bus.v1.TaskDone
                 * @instance
                 */
                TaskDone.prototype.data = "";

                /**
                 * TaskDone outcome.
                 * @member {string} outcome
                 * @memberof fraynet.bus.v1.TaskDone
                 * @instance
                 */
                TaskDone.prototype.outcome = "";

                /**
                 * Encodes the specified TaskDone message. Does not implicitly {@link fraynet.bus.v1.TaskDone.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.TaskDone
                 * @static
                 * @param {fraynet.bus.v1.TaskDone.$Properties} message TaskDone message or plain object to encode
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
                 * @memberof fraynet.bus.v1.TaskDone
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.TaskDone & fraynet.bus.v1.TaskDone.$Shape} TaskDone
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
                    message = _target || new $root.fraynet.bus.v1.TaskDone();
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

            v1.TaskResult = (function() {

                /**
                 * Properties of a TaskResult.
                 * @typedef {Object} fraynet.bus.v1.TaskResult.$Properties
                 * @property {number|null} [region] TaskResult region
                 * @property {number|null} [id] TaskResult id
                 * @property {string|null} [outcome] TaskResult outcome
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a TaskResult.
                 * @memberof fraynet.bus.v1
                 * @interface ITaskResult
                 * @augments fraynet.bus.v1.TaskResult.$Properties
                 * @deprecated Use fraynet.bus.v1.TaskResult.$Properties instead.
                 */

                /**
                 * Shape of a TaskResult.
                 * @typedef {fraynet.bus.v1.TaskResult.$Properties} fraynet.bus.v1.TaskResult.$Shape
                 */

                /**
                 * Constructs a new TaskResult.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a TaskResult.
                 * @constructor
                 * @param {fraynet.bus.v1.TaskResult.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const TaskResult = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * TaskResult region.
                 * @member {number} region
                 * @memberof fraynet.bus.v1.TaskResult
                 * @instance
                 */
                TaskResult.prototype.region = 0;

                /**
                 * TaskResult id.
                 * @member {number} id
                 * @memberof fraynet.bus.v1.TaskResult
                 * @instance
                 */
                TaskResult.prototype.id = 0;

                /**
                 * TaskResult outcome.
                 * @member {string} outcome
                 * @memberof fraynet.bus.v1.TaskResult
                 * @instance
                 */
                TaskResult.prototype.outcome = "";

                /**
                 * Encodes the specified TaskResult message. Does not implicitly {@link fraynet.bus.v1.TaskResult.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.TaskResult
                 * @static
                 * @param {fraynet.bus.v1.TaskResult.$Properties} message TaskResult message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                TaskResult.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.region != null && $Object.hasOwnProperty.call(message, "region") && message.region !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.region);
                    if (message.id != null && $Object.hasOwnProperty.call(message, "id") && !$Object.is(message.id, 0))
                        writer.uint32(/* id 2, wireType 1 =*/17).double(message.id);
                    if (message.outcome != null && $Object.hasOwnProperty.call(message, "outcome") && message.outcome !== "")
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.outcome);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a TaskResult message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.TaskResult
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.TaskResult & fraynet.bus.v1.TaskResult.$Shape} TaskResult
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                TaskResult.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.TaskResult();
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
                                    message.id = value;
                                else
                                    delete message.id;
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

                return TaskResult;
            })();

            v1.Search = (function() {

                /**
                 * Properties of a Search.
                 * @typedef {Object} fraynet.bus.v1.Search.$Properties
                 * @property {number|null} [round] Search round
                 * @property {Array.<string>|null} [accounts] Search accounts
                 * @property {Array.<number>|null} [loginEpochs] Search loginEpochs
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Search.
                 * @memberof fraynet.bus.v1
                 * @interface ISearch
                 * @augments fraynet.bus.v1.Search.$Properties
                 * @deprecated Use fraynet.bus.v1.Search.$Properties instead.
                 */

                /**
                 * Shape of a Search.
                 * @typedef {fraynet.bus.v1.Search.$Properties} fraynet.bus.v1.Search.$Shape
                 */

                /**
                 * Constructs a new Search.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a Search.
                 * @constructor
                 * @param {fraynet.bus.v1.Search.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Search = function (properties) {
                    this.accounts = [];
                    this.loginEpochs = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Search round.
                 * @member {number} round
                 * @memberof fraynet.bus.v1.Search
                 * @instance
                 */
                Search.prototype.round = 0;

                /**
                 * Search accounts.
                 * @member {Array.<string>} accounts
                 * @memberof fraynet.bus.v1.Search
                 * @instance
                 */
                Search.prototype.accounts = $util.emptyArray;

                /**
                 * Search loginEpochs.
                 * @member {Array.<number>} loginEpochs
                 * @memberof fraynet.bus.v1.Search
                 * @instance
                 */
                Search.prototype.loginEpochs = $util.emptyArray;

                /**
                 * Encodes the specified Search message. Does not implicitly {@link fraynet.bus.v1.Search.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Search
                 * @static
                 * @param {fraynet.bus.v1.Search.$Properties} message Search message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Search.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.round != null && $Object.hasOwnProperty.call(message, "round") && message.round !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.round);
                    if (message.accounts != null && message.accounts.length)
                        for (let i = 0; i < message.accounts.length; ++i)
                            writer.uint32(/* id 2, wireType 2 =*/18).string(message.accounts[i]);
                    if (message.loginEpochs != null && message.loginEpochs.length)
                        writer.uint32(/* id 3, wireType 2 =*/26).doubles(message.loginEpochs);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Search message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Search
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Search & fraynet.bus.v1.Search.$Shape} Search
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Search.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Search();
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
                                    message.round = value;
                                else
                                    delete message.round;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.accounts && message.accounts.length))
                                    message.accounts = [];
                                message.accounts.push(reader.stringVerify());
                                continue;
                            }
                        case 3: {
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

                return Search;
            })();

            v1.SearchAnswer = (function() {

                /**
                 * Properties of a SearchAnswer.
                 * @typedef {Object} fraynet.bus.v1.SearchAnswer.$Properties
                 * @property {number|null} [round] SearchAnswer round
                 * @property {Array.<number>|null} [searched] SearchAnswer searched
                 * @property {Array.<string>|null} [accounts] SearchAnswer accounts
                 * @property {Array.<number>|null} [regions] SearchAnswer regions
                 * @property {Array.<number>|null} [epochs] SearchAnswer epochs
                 * @property {Array.<string>|null} [passed] SearchAnswer passed
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a SearchAnswer.
                 * @memberof fraynet.bus.v1
                 * @interface ISearchAnswer
                 * @augments fraynet.bus.v1.SearchAnswer.$Properties
                 * @deprecated Use fraynet.bus.v1.SearchAnswer.$Properties instead.
                 */

                /**
                 * Shape of a SearchAnswer.
                 * @typedef {fraynet.bus.v1.SearchAnswer.$Properties} fraynet.bus.v1.SearchAnswer.$Shape
                 */

                /**
                 * Constructs a new SearchAnswer.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a SearchAnswer.
                 * @constructor
                 * @param {fraynet.bus.v1.SearchAnswer.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const SearchAnswer = function (properties) {
                    this.searched = [];
                    this.accounts = [];
                    this.regions = [];
                    this.epochs = [];
                    this.passed = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * SearchAnswer round.
                 * @member {number} round
                 * @memberof fraynet.bus.v1.SearchAnswer
                 * @instance
                 */
                SearchAnswer.prototype.round = 0;

                /**
                 * SearchAnswer searched.
                 * @member {Array.<number>} searched
                 * @memberof fraynet.bus.v1.SearchAnswer
                 * @instance
                 */
                SearchAnswer.prototype.searched = $util.emptyArray;

                /**
                 * SearchAnswer accounts.
                 * @member {Array.<string>} accounts
                 * @memberof fraynet.bus.v1.SearchAnswer
                 * @instance
                 */
                SearchAnswer.prototype.accounts = $util.emptyArray;

                /**
                 * SearchAnswer regions.
                 * @member {Array.<number>} regions
                 * @memberof fraynet.bus.v1.SearchAnswer
                 * @instance
                 */
                SearchAnswer.prototype.regions = $util.emptyArray;

                /**
                 * SearchAnswer epochs.
                 * @member {Array.<number>} epochs
                 * @memberof fraynet.bus.v1.SearchAnswer
                 * @instance
                 */
                SearchAnswer.prototype.epochs = $util.emptyArray;

                /**
                 * SearchAnswer passed.
                 * @member {Array.<string>} passed
                 * @memberof fraynet.bus.v1.SearchAnswer
                 * @instance
                 */
                SearchAnswer.prototype.passed = $util.emptyArray;

                /**
                 * Encodes the specified SearchAnswer message. Does not implicitly {@link fraynet.bus.v1.SearchAnswer.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.SearchAnswer
                 * @static
                 * @param {fraynet.bus.v1.SearchAnswer.$Properties} message SearchAnswer message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                SearchAnswer.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.round != null && $Object.hasOwnProperty.call(message, "round") && message.round !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.round);
                    if (message.searched != null && message.searched.length)
                        writer.uint32(/* id 2, wireType 2 =*/18).uint32s(message.searched);
                    if (message.accounts != null && message.accounts.length)
                        for (let i = 0; i < message.accounts.length; ++i)
                            writer.uint32(/* id 3, wireType 2 =*/26).string(message.accounts[i]);
                    if (message.regions != null && message.regions.length)
                        writer.uint32(/* id 4, wireType 2 =*/34).uint32s(message.regions);
                    if (message.epochs != null && message.epochs.length)
                        writer.uint32(/* id 5, wireType 2 =*/42).uint32s(message.epochs);
                    if (message.passed != null && message.passed.length)
                        for (let i = 0; i < message.passed.length; ++i)
                            writer.uint32(/* id 6, wireType 2 =*/50).string(message.passed[i]);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a SearchAnswer message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.SearchAnswer
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.SearchAnswer & fraynet.bus.v1.SearchAnswer.$Shape} SearchAnswer
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                SearchAnswer.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.SearchAnswer();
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
                                    message.round = value;
                                else
                                    delete message.round;
                                continue;
                            }
                        case 2: {
                                if (wireType === 2) {
                                    if (!(message.searched && message.searched.length))
                                        message.searched = [];
                                    reader.uint32s(message.searched);
                                    continue;
                                }
                                if (wireType !== 0)
                                    break;
                                if (!(message.searched && message.searched.length))
                                    message.searched = [];
                                message.searched.push(reader.uint32());
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.accounts && message.accounts.length))
                                    message.accounts = [];
                                message.accounts.push(reader.stringVerify());
                                continue;
                            }
                        case 4: {
                                if (wireType === 2) {
                                    if (!(message.regions && message.regions.length))
                                        message.regions = [];
                                    reader.uint32s(message.regions);
                                    continue;
                                }
                                if (wireType !== 0)
                                    break;
                                if (!(message.regions && message.regions.length))
                                    message.regions = [];
                                message.regions.push(reader.uint32());
                                continue;
                            }
                        case 5: {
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
                        case 6: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.passed && message.passed.length))
                                    message.passed = [];
                                message.passed.push(reader.stringVerify());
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

                return SearchAnswer;
            })();

            v1.Nudge = (function() {

                /**
                 * Properties of a Nudge.
                 * @typedef {Object} fraynet.bus.v1.Nudge.$Properties
                 * @property {string|null} [account] Nudge account
                 * @property {string|null} [about] Nudge about
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Nudge.
                 * @memberof fraynet.bus.v1
                 * @interface INudge
                 * @augments fraynet.bus.v1.Nudge.$Properties
                 * @deprecated Use fraynet.bus.v1.Nudge.$Properties instead.
                 */

                /**
                 * Shape of a Nudge.
                 * @typedef {fraynet.bus.v1.Nudge.$Properties} fraynet.bus.v1.Nudge.$Shape
                 */

                /**
                 * Constructs a new Nudge.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a Nudge.
                 * @constructor
                 * @param {fraynet.bus.v1.Nudge.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Nudge = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Nudge account.
                 * @member {string} account
                 * @memberof fraynet.bus.v1.Nudge
                 * @instance
                 */
                Nudge.prototype.account = "";

                /**
                 * Nudge about.
                 * @member {string} about
                 * @memberof fraynet.bus.v1.Nudge
                 * @instance
                 */
                Nudge.prototype.about = "";

                /**
                 * Encodes the specified Nudge message. Does not implicitly {@link fraynet.bus.v1.Nudge.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Nudge
                 * @static
                 * @param {fraynet.bus.v1.Nudge.$Properties} message Nudge message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Nudge.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.account != null && $Object.hasOwnProperty.call(message, "account") && message.account !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.account);
                    if (message.about != null && $Object.hasOwnProperty.call(message, "about") && message.about !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.about);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Nudge message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Nudge
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Nudge & fraynet.bus.v1.Nudge.$Shape} Nudge
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Nudge.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Nudge();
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
                                    message.about = value;
                                else
                                    delete message.about;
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

                return Nudge;
            })();

            v1.LobbyBeacon = (function() {

                /**
                 * Properties of a LobbyBeacon.
                 * @typedef {Object} fraynet.bus.v1.LobbyBeacon.$Properties
                 * @property {number|null} [entries] LobbyBeacon entries
                 * @property {boolean|null} [isOpen] LobbyBeacon isOpen
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a LobbyBeacon.
                 * @memberof fraynet.bus.v1
                 * @interface ILobbyBeacon
                 * @augments fraynet.bus.v1.LobbyBeacon.$Properties
                 * @deprecated Use fraynet.bus.v1.LobbyBeacon.$Properties instead.
                 */

                /**
                 * Shape of a LobbyBeacon.
                 * @typedef {fraynet.bus.v1.LobbyBeacon.$Properties} fraynet.bus.v1.LobbyBeacon.$Shape
                 */

                /**
                 * Constructs a new LobbyBeacon.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a LobbyBeacon.
                 * @constructor
                 * @param {fraynet.bus.v1.LobbyBeacon.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const LobbyBeacon = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * LobbyBeacon entries.
                 * @member {number} entries
                 * @memberof fraynet.bus.v1.LobbyBeacon
                 * @instance
                 */
                LobbyBeacon.prototype.entries = 0;

                /**
                 * LobbyBeacon isOpen.
                 * @member {boolean} isOpen
                 * @memberof fraynet.bus.v1.LobbyBeacon
                 * @instance
                 */
                LobbyBeacon.prototype.isOpen = false;

                /**
                 * Encodes the specified LobbyBeacon message. Does not implicitly {@link fraynet.bus.v1.LobbyBeacon.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.LobbyBeacon
                 * @static
                 * @param {fraynet.bus.v1.LobbyBeacon.$Properties} message LobbyBeacon message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                LobbyBeacon.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.entries != null && $Object.hasOwnProperty.call(message, "entries") && !$Object.is(message.entries, 0))
                        writer.uint32(/* id 1, wireType 1 =*/9).double(message.entries);
                    if (message.isOpen != null && $Object.hasOwnProperty.call(message, "isOpen") && message.isOpen !== false)
                        writer.uint32(/* id 2, wireType 0 =*/16).bool(message.isOpen);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a LobbyBeacon message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.LobbyBeacon
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.LobbyBeacon & fraynet.bus.v1.LobbyBeacon.$Shape} LobbyBeacon
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                LobbyBeacon.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.LobbyBeacon();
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
                                    message.entries = value;
                                else
                                    delete message.entries;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isOpen = value;
                                else
                                    delete message.isOpen;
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

                return LobbyBeacon;
            })();

            v1.ChannelOffer = (function() {

                /**
                 * Properties of a ChannelOffer.
                 * @typedef {Object} fraynet.bus.v1.ChannelOffer.$Properties
                 * @property {number|null} [channel] ChannelOffer channel
                 * @property {boolean|null} [isOpen] ChannelOffer isOpen
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a ChannelOffer.
                 * @memberof fraynet.bus.v1
                 * @interface IChannelOffer
                 * @augments fraynet.bus.v1.ChannelOffer.$Properties
                 * @deprecated Use fraynet.bus.v1.ChannelOffer.$Properties instead.
                 */

                /**
                 * Shape of a ChannelOffer.
                 * @typedef {fraynet.bus.v1.ChannelOffer.$Properties} fraynet.bus.v1.ChannelOffer.$Shape
                 */

                /**
                 * Constructs a new ChannelOffer.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a ChannelOffer.
                 * @constructor
                 * @param {fraynet.bus.v1.ChannelOffer.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const ChannelOffer = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * ChannelOffer channel.
                 * @member {number} channel
                 * @memberof fraynet.bus.v1.ChannelOffer
                 * @instance
                 */
                ChannelOffer.prototype.channel = 0;

                /**
                 * ChannelOffer isOpen.
                 * @member {boolean} isOpen
                 * @memberof fraynet.bus.v1.ChannelOffer
                 * @instance
                 */
                ChannelOffer.prototype.isOpen = false;

                /**
                 * Encodes the specified ChannelOffer message. Does not implicitly {@link fraynet.bus.v1.ChannelOffer.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.ChannelOffer
                 * @static
                 * @param {fraynet.bus.v1.ChannelOffer.$Properties} message ChannelOffer message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                ChannelOffer.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.channel != null && $Object.hasOwnProperty.call(message, "channel") && message.channel !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.channel);
                    if (message.isOpen != null && $Object.hasOwnProperty.call(message, "isOpen") && message.isOpen !== false)
                        writer.uint32(/* id 2, wireType 0 =*/16).bool(message.isOpen);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a ChannelOffer message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.ChannelOffer
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.ChannelOffer & fraynet.bus.v1.ChannelOffer.$Shape} ChannelOffer
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                ChannelOffer.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.ChannelOffer();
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
                                    message.channel = value;
                                else
                                    delete message.channel;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isOpen = value;
                                else
                                    delete message.isOpen;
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

                return ChannelOffer;
            })();

            v1.ChannelTraffic = (function() {

                /**
                 * Properties of a ChannelTraffic.
                 * @typedef {Object} fraynet.bus.v1.ChannelTraffic.$Properties
                 * @property {number|null} [stream] ChannelTraffic stream
                 * @property {fraynet.bus.v1.StreamSlice.$Properties|null} [slice] ChannelTraffic slice
                 * @property {boolean|null} [isOpen] ChannelTraffic isOpen
                 * @property {Array.<fraynet.bus.v1.UnreliableMessage.$Properties>|null} [unreliable] ChannelTraffic unreliable
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a ChannelTraffic.
                 * @memberof fraynet.bus.v1
                 * @interface IChannelTraffic
                 * @augments fraynet.bus.v1.ChannelTraffic.$Properties
                 * @deprecated Use fraynet.bus.v1.ChannelTraffic.$Properties instead.
                 */

                /**
                 * Shape of a ChannelTraffic.
                 * @typedef {{
                 *   stream?: number|null;
                 *   slice?: fraynet.bus.v1.StreamSlice.$Shape|null;
                 *   isOpen?: boolean|null;
                 *   unreliable?: Array.<fraynet.bus.v1.UnreliableMessage.$Shape>|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * }} fraynet.bus.v1.ChannelTraffic.$Shape
                 */

                /**
                 * Constructs a new ChannelTraffic.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a ChannelTraffic.
                 * @constructor
                 * @param {fraynet.bus.v1.ChannelTraffic.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const ChannelTraffic = function (properties) {
                    this.unreliable = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * ChannelTraffic stream.
                 * @member {number} stream
                 * @memberof fraynet.bus.v1.ChannelTraffic
                 * @instance
                 */
                ChannelTraffic.prototype.stream = 0;

                /**
                 * ChannelTraffic slice.
                 * @member {fraynet.bus.v1.StreamSlice.$Properties|null|undefined} slice
                 * @memberof fraynet.bus.v1.ChannelTraffic
                 * @instance
                 */
                ChannelTraffic.prototype.slice = null;

                /**
                 * ChannelTraffic isOpen.
                 * @member {boolean} isOpen
                 * @memberof fraynet.bus.v1.ChannelTraffic
                 * @instance
                 */
                ChannelTraffic.prototype.isOpen = false;

                /**
                 * ChannelTraffic unreliable.
                 * @member {Array.<fraynet.bus.v1.UnreliableMessage.$Properties>} unreliable
                 * @memberof fraynet.bus.v1.ChannelTraffic
                 * @instance
                 */
                ChannelTraffic.prototype.unreliable = $util.emptyArray;

                /**
                 * Encodes the specified ChannelTraffic message. Does not implicitly {@link fraynet.bus.v1.ChannelTraffic.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.ChannelTraffic
                 * @static
                 * @param {fraynet.bus.v1.ChannelTraffic.$Properties} message ChannelTraffic message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                ChannelTraffic.encode = function (message, writer, _depth) {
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
                    if (message.unreliable != null && message.unreliable.length)
                        for (let i = 0; i < message.unreliable.length; ++i)
                            $root.fraynet.bus.v1.UnreliableMessage.encode(message.unreliable[i], writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                    if (message.isOpen != null && $Object.hasOwnProperty.call(message, "isOpen") && message.isOpen !== false)
                        writer.uint32(/* id 4, wireType 0 =*/32).bool(message.isOpen);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a ChannelTraffic message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.ChannelTraffic
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.ChannelTraffic & fraynet.bus.v1.ChannelTraffic.$Shape} ChannelTraffic
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                ChannelTraffic.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.ChannelTraffic();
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
                        case 4: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isOpen = value;
                                else
                                    delete message.isOpen;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.unreliable && message.unreliable.length))
                                    message.unreliable = [];
                                message.unreliable.push($root.fraynet.bus.v1.UnreliableMessage.decode(reader, reader.size(), $undefined, _depth + 1));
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

                return ChannelTraffic;
            })();

            v1.UnreliableMessage = (function() {

                /**
                 * Properties of an UnreliableMessage.
                 * @typedef {Object} fraynet.bus.v1.UnreliableMessage.$Properties
                 * @property {number|null} [connection] UnreliableMessage connection
                 * @property {Uint8Array|null} [bytes] UnreliableMessage bytes
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an UnreliableMessage.
                 * @memberof fraynet.bus.v1
                 * @interface IUnreliableMessage
                 * @augments fraynet.bus.v1.UnreliableMessage.$Properties
                 * @deprecated Use fraynet.bus.v1.UnreliableMessage.$Properties instead.
                 */

                /**
                 * Shape of an UnreliableMessage.
                 * @typedef {fraynet.bus.v1.UnreliableMessage.$Properties} fraynet.bus.v1.UnreliableMessage.$Shape
                 */

                /**
                 * Constructs a new UnreliableMessage.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents an UnreliableMessage.
                 * @constructor
                 * @param {fraynet.bus.v1.UnreliableMessage.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const UnreliableMessage = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * UnreliableMessage connection.
                 * @member {number} connection
                 * @memberof fraynet.bus.v1.UnreliableMessage
                 * @instance
                 */
                UnreliableMessage.prototype.connection = 0;

                /**
                 * UnreliableMessage bytes.
                 * @member {Uint8Array} bytes
                 * @memberof fraynet.bus.v1.UnreliableMessage
                 * @instance
                 */
                UnreliableMessage.prototype.bytes = $util.newBuffer([]);

                /**
                 * Encodes the specified UnreliableMessage message. Does not implicitly {@link fraynet.bus.v1.UnreliableMessage.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.UnreliableMessage
                 * @static
                 * @param {fraynet.bus.v1.UnreliableMessage.$Properties} message UnreliableMessage message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                UnreliableMessage.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.connection != null && $Object.hasOwnProperty.call(message, "connection") && message.connection !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.connection);
                    if (message.bytes != null && $Object.hasOwnProperty.call(message, "bytes") && message.bytes.length)
                        writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.bytes);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an UnreliableMessage message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.UnreliableMessage
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.UnreliableMessage & fraynet.bus.v1.UnreliableMessage.$Shape} UnreliableMessage
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                UnreliableMessage.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.UnreliableMessage();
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

                return UnreliableMessage;
            })();

            v1.ChannelJoin = (function() {

                /**
                 * Properties of a ChannelJoin.
                 * @typedef {Object} fraynet.bus.v1.ChannelJoin.$Properties
                 * @property {string|null} [account] ChannelJoin account
                 * @property {string|null} [session] ChannelJoin session
                 * @property {number|null} [generation] ChannelJoin generation
                 * @property {Uint8Array|null} [data] ChannelJoin data
                 * @property {number|null} [entity] ChannelJoin entity
                 * @property {number|null} [rttMs] ChannelJoin rttMs
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a ChannelJoin.
                 * @memberof fraynet.bus.v1
                 * @interface IChannelJoin
                 * @augments fraynet.bus.v1.ChannelJoin.$Properties
                 * @deprecated Use fraynet.bus.v1.ChannelJoin.$Properties instead.
                 */

                /**
                 * Shape of a ChannelJoin.
                 * @typedef {fraynet.bus.v1.ChannelJoin.$Properties} fraynet.bus.v1.ChannelJoin.$Shape
                 */

                /**
                 * Constructs a new ChannelJoin.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a ChannelJoin.
                 * @constructor
                 * @param {fraynet.bus.v1.ChannelJoin.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const ChannelJoin = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * ChannelJoin account.
                 * @member {string} account
                 * @memberof fraynet.bus.v1.ChannelJoin
                 * @instance
                 */
                ChannelJoin.prototype.account = "";

                /**
                 * ChannelJoin session.
                 * @member {string} session
                 * @memberof fraynet.bus.v1.ChannelJoin
                 * @instance
                 */
                ChannelJoin.prototype.session = "";

                /**
                 * ChannelJoin generation.
                 * @member {number} generation
                 * @memberof fraynet.bus.v1.ChannelJoin
                 * @instance
                 */
                ChannelJoin.prototype.generation = 0;

                /**
                 * ChannelJoin data.
                 * @member {Uint8Array} data
                 * @memberof fraynet.bus.v1.ChannelJoin
                 * @instance
                 */
                ChannelJoin.prototype.data = $util.newBuffer([]);

                /**
                 * ChannelJoin entity.
                 * @member {number} entity
                 * @memberof fraynet.bus.v1.ChannelJoin
                 * @instance
                 */
                ChannelJoin.prototype.entity = 0;

                /**
                 * ChannelJoin rttMs.
                 * @member {number} rttMs
                 * @memberof fraynet.bus.v1.ChannelJoin
                 * @instance
                 */
                ChannelJoin.prototype.rttMs = 0;

                /**
                 * Encodes the specified ChannelJoin message. Does not implicitly {@link fraynet.bus.v1.ChannelJoin.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.ChannelJoin
                 * @static
                 * @param {fraynet.bus.v1.ChannelJoin.$Properties} message ChannelJoin message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                ChannelJoin.encode = function (message, writer, _depth) {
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
                    if (message.entity != null && $Object.hasOwnProperty.call(message, "entity") && !$Object.is(message.entity, 0))
                        writer.uint32(/* id 5, wireType 1 =*/41).double(message.entity);
                    if (message.rttMs != null && $Object.hasOwnProperty.call(message, "rttMs") && message.rttMs !== 0)
                        writer.uint32(/* id 6, wireType 0 =*/48).uint32(message.rttMs);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a ChannelJoin message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.ChannelJoin
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.ChannelJoin & fraynet.bus.v1.ChannelJoin.$Shape} ChannelJoin
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                ChannelJoin.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.ChannelJoin();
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
                                    message.entity = value;
                                else
                                    delete message.entity;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.rttMs = value;
                                else
                                    delete message.rttMs;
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

                return ChannelJoin;
            })();

            v1.PeerGroup = (function() {

                /**
                 * Properties of a PeerGroup.
                 * @typedef {Object} fraynet.bus.v1.PeerGroup.$Properties
                 * @property {string|null} [id] PeerGroup id
                 * @property {number|null} [slot] PeerGroup slot
                 * @property {boolean|null} [isHost] PeerGroup isHost
                 * @property {Array.<fraynet.bus.v1.Peer.$Properties>|null} [peers] PeerGroup peers
                 * @property {Array.<number>|null} [promoted] PeerGroup promoted
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a PeerGroup.
                 * @memberof fraynet.bus.v1
                 * @interface IPeerGroup
                 * @augments fraynet.bus.v1.PeerGroup.$Properties
                 * @deprecated Use fraynet.bus.v1.PeerGroup.$Properties instead.
                 */

                /**
                 * Shape of a PeerGroup.
                 * @typedef {fraynet.bus.v1.PeerGroup.$Properties} fraynet.bus.v1.PeerGroup.$Shape
                 */

                /**
                 * Constructs a new PeerGroup.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a PeerGroup.
                 * @constructor
                 * @param {fraynet.bus.v1.PeerGroup.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const PeerGroup = function (properties) {
                    this.peers = [];
                    this.promoted = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * PeerGroup id.
                 * @member {string} id
                 * @memberof fraynet.bus.v1.PeerGroup
                 * @instance
                 */
                PeerGroup.prototype.id = "";

                /**
                 * PeerGroup slot.
                 * @member {number} slot
                 * @memberof fraynet.bus.v1.PeerGroup
                 * @instance
                 */
                PeerGroup.prototype.slot = 0;

                /**
                 * PeerGroup isHost.
                 * @member {boolean} isHost
                 * @memberof fraynet.bus.v1.PeerGroup
                 * @instance
                 */
                PeerGroup.prototype.isHost = false;

                /**
                 * PeerGroup peers.
                 * @member {Array.<fraynet.bus.v1.Peer.$Properties>} peers
                 * @memberof fraynet.bus.v1.PeerGroup
                 * @instance
                 */
                PeerGroup.prototype.peers = $util.emptyArray;

                /**
                 * PeerGroup promoted.
                 * @member {Array.<number>} promoted
                 * @memberof fraynet.bus.v1.PeerGroup
                 * @instance
                 */
                PeerGroup.prototype.promoted = $util.emptyArray;

                /**
                 * Encodes the specified PeerGroup message. Does not implicitly {@link fraynet.bus.v1.PeerGroup.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.PeerGroup
                 * @static
                 * @param {fraynet.bus.v1.PeerGroup.$Properties} message PeerGroup message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                PeerGroup.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.id);
                    if (message.slot != null && $Object.hasOwnProperty.call(message, "slot") && message.slot !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.slot);
                    if (message.isHost != null && $Object.hasOwnProperty.call(message, "isHost") && message.isHost !== false)
                        writer.uint32(/* id 3, wireType 0 =*/24).bool(message.isHost);
                    if (message.peers != null && message.peers.length)
                        for (let i = 0; i < message.peers.length; ++i)
                            $root.fraynet.bus.v1.Peer.encode(message.peers[i], writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                    if (message.promoted != null && message.promoted.length)
                        writer.uint32(/* id 5, wireType 2 =*/42).doubles(message.promoted);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a PeerGroup message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.PeerGroup
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.PeerGroup & fraynet.bus.v1.PeerGroup.$Shape} PeerGroup
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                PeerGroup.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.PeerGroup();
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
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.slot = value;
                                else
                                    delete message.slot;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isHost = value;
                                else
                                    delete message.isHost;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.peers && message.peers.length))
                                    message.peers = [];
                                message.peers.push($root.fraynet.bus.v1.Peer.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 5: {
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

                return PeerGroup;
            })();

            v1.Peer = (function() {

                /**
                 * Properties of a Peer.
                 * @typedef {Object} fraynet.bus.v1.Peer.$Properties
                 * @property {number|null} [slot] Peer slot
                 * @property {string|null} [gateway] Peer gateway
                 * @property {number|null} [connection] Peer connection
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Peer.
                 * @memberof fraynet.bus.v1
                 * @interface IPeer
                 * @augments fraynet.bus.v1.Peer.$Properties
                 * @deprecated Use fraynet.bus.v1.Peer.$Properties instead.
                 */

                /**
                 * Shape of a Peer.
                 * @typedef {fraynet.bus.v1.Peer.$Properties} fraynet.bus.v1.Peer.$Shape
                 */

                /**
                 * Constructs a new Peer.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a Peer.
                 * @constructor
                 * @param {fraynet.bus.v1.Peer.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Peer = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Peer slot.
                 * @member {number} slot
                 * @memberof fraynet.bus.v1.Peer
                 * @instance
                 */
                Peer.prototype.slot = 0;

                /**
                 * Peer gateway.
                 * @member {string} gateway
                 * @memberof fraynet.bus.v1.Peer
                 * @instance
                 */
                Peer.prototype.gateway = "";

                /**
                 * Peer connection.
                 * @member {number} connection
                 * @memberof fraynet.bus.v1.Peer
                 * @instance
                 */
                Peer.prototype.connection = 0;

                /**
                 * Encodes the specified Peer message. Does not implicitly {@link fraynet.bus.v1.Peer.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.Peer
                 * @static
                 * @param {fraynet.bus.v1.Peer.$Properties} message Peer message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Peer.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.slot != null && $Object.hasOwnProperty.call(message, "slot") && message.slot !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.slot);
                    if (message.gateway != null && $Object.hasOwnProperty.call(message, "gateway") && message.gateway !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.gateway);
                    if (message.connection != null && $Object.hasOwnProperty.call(message, "connection") && message.connection !== 0)
                        writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.connection);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Peer message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.Peer
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.Peer & fraynet.bus.v1.Peer.$Shape} Peer
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Peer.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.Peer();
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
                                    message.slot = value;
                                else
                                    delete message.slot;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.gateway = value;
                                else
                                    delete message.gateway;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.connection = value;
                                else
                                    delete message.connection;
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

                return Peer;
            })();

            v1.PeerTraffic = (function() {

                /**
                 * Properties of a PeerTraffic.
                 * @typedef {Object} fraynet.bus.v1.PeerTraffic.$Properties
                 * @property {Array.<fraynet.bus.v1.PeerMessage.$Properties>|null} [messages] PeerTraffic messages
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a PeerTraffic.
                 * @memberof fraynet.bus.v1
                 * @interface IPeerTraffic
                 * @augments fraynet.bus.v1.PeerTraffic.$Properties
                 * @deprecated Use fraynet.bus.v1.PeerTraffic.$Properties instead.
                 */

                /**
                 * Shape of a PeerTraffic.
                 * @typedef {fraynet.bus.v1.PeerTraffic.$Properties} fraynet.bus.v1.PeerTraffic.$Shape
                 */

                /**
                 * Constructs a new PeerTraffic.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a PeerTraffic.
                 * @constructor
                 * @param {fraynet.bus.v1.PeerTraffic.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const PeerTraffic = function (properties) {
                    this.messages = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * PeerTraffic messages.
                 * @member {Array.<fraynet.bus.v1.PeerMessage.$Properties>} messages
                 * @memberof fraynet.bus.v1.PeerTraffic
                 * @instance
                 */
                PeerTraffic.prototype.messages = $util.emptyArray;

                /**
                 * Encodes the specified PeerTraffic message. Does not implicitly {@link fraynet.bus.v1.PeerTraffic.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.PeerTraffic
                 * @static
                 * @param {fraynet.bus.v1.PeerTraffic.$Properties} message PeerTraffic message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                PeerTraffic.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.messages != null && message.messages.length)
                        for (let i = 0; i < message.messages.length; ++i)
                            $root.fraynet.bus.v1.PeerMessage.encode(message.messages[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a PeerTraffic message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.PeerTraffic
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.PeerTraffic & fraynet.bus.v1.PeerTraffic.$Shape} PeerTraffic
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                PeerTraffic.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.PeerTraffic();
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
                                if (!(message.messages && message.messages.length))
                                    message.messages = [];
                                message.messages.push($root.fraynet.bus.v1.PeerMessage.decode(reader, reader.size(), $undefined, _depth + 1));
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

                return PeerTraffic;
            })();

            v1.PeerMessage = (function() {

                /**
                 * Properties of a PeerMessage.
                 * @typedef {Object} fraynet.bus.v1.PeerMessage.$Properties
                 * @property {string|null} [group] PeerMessage group
                 * @property {number|null} [slot] PeerMessage slot
                 * @property {Array.<number>|null} [connections] PeerMessage connections
                 * @property {Uint8Array|null} [bytes] PeerMessage bytes
                 * @property {boolean|null} [isReliable] PeerMessage isReliable
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a PeerMessage.
                 * @memberof fraynet.bus.v1
                 * @interface IPeerMessage
                 * @augments fraynet.bus.v1.PeerMessage.$Properties
                 * @deprecated Use fraynet.bus.v1.PeerMessage.$Properties instead.
                 */

                /**
                 * Shape of a PeerMessage.
                 * @typedef {fraynet.bus.v1.PeerMessage.$Properties} fraynet.bus.v1.PeerMessage.$Shape
                 */

                /**
                 * Constructs a new PeerMessage.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents a PeerMessage.
                 * @constructor
                 * @param {fraynet.bus.v1.PeerMessage.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const PeerMessage = function (properties) {
                    this.connections = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * PeerMessage group.
                 * @member {string} group
                 * @memberof fraynet.bus.v1.PeerMessage
                 * @instance
                 */
                PeerMessage.prototype.group = "";

                /**
                 * PeerMessage slot.
                 * @member {number} slot
                 * @memberof fraynet.bus.v1.PeerMessage
                 * @instance
                 */
                PeerMessage.prototype.slot = 0;

                /**
                 * PeerMessage connections.
                 * @member {Array.<number>} connections
                 * @memberof fraynet.bus.v1.PeerMessage
                 * @instance
                 */
                PeerMessage.prototype.connections = $util.emptyArray;

                /**
                 * PeerMessage bytes.
                 * @member {Uint8Array} bytes
                 * @memberof fraynet.bus.v1.PeerMessage
                 * @instance
                 */
                PeerMessage.prototype.bytes = $util.newBuffer([]);

                /**
                 * PeerMessage isReliable.
                 * @member {boolean} isReliable
                 * @memberof fraynet.bus.v1.PeerMessage
                 * @instance
                 */
                PeerMessage.prototype.isReliable = false;

                /**
                 * Encodes the specified PeerMessage message. Does not implicitly {@link fraynet.bus.v1.PeerMessage.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.PeerMessage
                 * @static
                 * @param {fraynet.bus.v1.PeerMessage.$Properties} message PeerMessage message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                PeerMessage.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.group != null && $Object.hasOwnProperty.call(message, "group") && message.group !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.group);
                    if (message.slot != null && $Object.hasOwnProperty.call(message, "slot") && message.slot !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.slot);
                    if (message.connections != null && message.connections.length)
                        writer.uint32(/* id 3, wireType 2 =*/26).uint32s(message.connections);
                    if (message.bytes != null && $Object.hasOwnProperty.call(message, "bytes") && message.bytes.length)
                        writer.uint32(/* id 4, wireType 2 =*/34).bytes(message.bytes);
                    if (message.isReliable != null && $Object.hasOwnProperty.call(message, "isReliable") && message.isReliable !== false)
                        writer.uint32(/* id 5, wireType 0 =*/40).bool(message.isReliable);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a PeerMessage message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.PeerMessage
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.PeerMessage & fraynet.bus.v1.PeerMessage.$Shape} PeerMessage
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                PeerMessage.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.PeerMessage();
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
                                    message.group = value;
                                else
                                    delete message.group;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.slot = value;
                                else
                                    delete message.slot;
                                continue;
                            }
                        case 3: {
                                if (wireType === 2) {
                                    if (!(message.connections && message.connections.length))
                                        message.connections = [];
                                    reader.uint32s(message.connections);
                                    continue;
                                }
                                if (wireType !== 0)
                                    break;
                                if (!(message.connections && message.connections.length))
                                    message.connections = [];
                                message.connections.push(reader.uint32());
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
                        case 5: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.isReliable = value;
                                else
                                    delete message.isReliable;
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

                return PeerMessage;
            })();

            v1.UnreliableValues = (function() {

                /**
                 * Properties of an UnreliableValues.
                 * @typedef {Object} fraynet.bus.v1.UnreliableValues.$Properties
                 * @property {Uint8Array|null} [writes] UnreliableValues writes
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an UnreliableValues.
                 * @memberof fraynet.bus.v1
                 * @interface IUnreliableValues
                 * @augments fraynet.bus.v1.UnreliableValues.$Properties
                 * @deprecated Use fraynet.bus.v1.UnreliableValues.$Properties instead.
                 */

                /**
                 * Shape of an UnreliableValues.
                 * @typedef {fraynet.bus.v1.UnreliableValues.$Properties} fraynet.bus.v1.UnreliableValues.$Shape
                 */

                /**
                 * Constructs a new UnreliableValues.
                 * @memberof fraynet.bus.v1
                 * @classdesc Represents an UnreliableValues.
                 * @constructor
                 * @param {fraynet.bus.v1.UnreliableValues.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const UnreliableValues = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * UnreliableValues writes.
                 * @member {Uint8Array} writes
                 * @memberof fraynet.bus.v1.UnreliableValues
                 * @instance
                 */
                UnreliableValues.prototype.writes = $util.newBuffer([]);

                /**
                 * Encodes the specified UnreliableValues message. Does not implicitly {@link fraynet.bus.v1.UnreliableValues.verify|verify} messages.
                 * @function encode
                 * @memberof fraynet.bus.v1.UnreliableValues
                 * @static
                 * @param {fraynet.bus.v1.UnreliableValues.$Properties} message UnreliableValues message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                UnreliableValues.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.writes != null && $Object.hasOwnProperty.call(message, "writes") && message.writes.length)
                        writer.uint32(/* id 1, wireType 2 =*/10).bytes(message.writes);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an UnreliableValues message from the specified reader or buffer.
                 * @function decode
                 * @memberof fraynet.bus.v1.UnreliableValues
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {fraynet.bus.v1.UnreliableValues & fraynet.bus.v1.UnreliableValues.$Shape} UnreliableValues
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                UnreliableValues.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.fraynet.bus.v1.UnreliableValues();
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
                                    message.writes = value;
                                else
                                    delete message.writes;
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

                return UnreliableValues;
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
