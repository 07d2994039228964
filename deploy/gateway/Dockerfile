# The gateway, with Node and uv for its extensions. From the repository's root:
#   npm run pack
#   docker build -t toolyard-gateway -f deploy/gateway/Dockerfile tarballs
#   docker run -p 8080:8080 -e AGENT_TOKEN -v "$PWD/config:/etc/toolyard:ro" toolyard-gateway
# The config needs gateway.tokens or gateway.oidc, because the container's address is not loopback.
FROM node:22-bookworm-slim

RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates git python3 python3-venv tini \
 && rm -rf /var/lib/apt/lists/* \
 && python3 -m venv /opt/uv \
 && /opt/uv/bin/pip install --no-cache-dir uv \
 && ln -s /opt/uv/bin/uv /opt/uv/bin/uvx /usr/local/bin/

# The tarballs depend on each other, so they are named in one command.
ARG NODE_PACKAGES=""
COPY *.tgz /opt/toolyard/
RUN cd /opt/toolyard \
 && npm install --prefix . --no-audit --no-fund --ignore-scripts ./*.tgz $NODE_PACKAGES \
 && npm cache clean --force

ENV PATH=$PATH:/opt/toolyard/node_modules/.bin \
    HOME=/home/node \
    TOOLYARD_CONFIG=/etc/toolyard/toolyard.yaml \
    TOOLYARD_KEYRING=off

# A number, so that Kubernetes can tell that it is not root.
USER 1000
WORKDIR /home/node
EXPOSE 8080
# tini passes SIGTERM on, and reaps the processes that extensions leave behind.
ENTRYPOINT ["tini", "--", "toolyard"]
CMD ["serve", "--http", "8080", "--host", "0.0.0.0"]
