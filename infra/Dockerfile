# One image for every service. From the repository's root: docker build -f infra/Dockerfile -t fraynet .
ARG NODE_VERSION=20

# This base has the C compiler that the UDP addon needs.
FROM node:${NODE_VERSION}-bookworm AS build
WORKDIR /opt/fraynet
COPY . .
RUN npm ci --include=dev --ignore-scripts --no-audit --no-fund \
 && node scripts/build.mjs \
 && node scripts/build-addon.mjs --required \
 && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:${NODE_VERSION}-bookworm-slim
WORKDIR /opt/fraynet
COPY --from=build /opt/fraynet/package.json /opt/fraynet/LICENSE ./
COPY --from=build /opt/fraynet/node_modules node_modules
COPY --from=build /opt/fraynet/dist dist
COPY --from=build /opt/fraynet/packages/udp/native/build packages/udp/native/build
COPY --from=build /opt/fraynet/packages/cluster/src/watchdog/watchdog-thread.mjs packages/cluster/src/watchdog/watchdog-thread.mjs
COPY --from=build /opt/fraynet/proto/fraynet proto/fraynet
COPY --from=build /opt/fraynet/tools/cli/bin tools/cli/bin
RUN ln -s /opt/fraynet/tools/cli/bin/fraynet.mjs /usr/local/bin/fraynet

ENV NODE_ENV=production
# The base's user `node`, by number, since Kubernetes cannot tell from a name that it is not root.
USER 1000:1000
WORKDIR /home/node
ENTRYPOINT ["fraynet"]
CMD ["--help"]
