# An image for contained extensions, with Node, uv and Toolyard. From the repository's root:
#   npm run pack
#   docker build -t toolyard-extension -f deploy/extension-image/Dockerfile tarballs
FROM node:22-bookworm-slim

RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates git python3 python3-venv \
 && rm -rf /var/lib/apt/lists/*

# Without a network uv installs from these wheels. Inline Python may need either major version of mcp.
ARG PYTHON_PACKAGES=""
RUN python3 -m venv /opt/uv \
 && /opt/uv/bin/pip install --no-cache-dir uv \
 && ln -s /opt/uv/bin/uv /opt/uv/bin/uvx /usr/local/bin/ \
 && /opt/uv/bin/pip wheel --no-cache-dir --wheel-dir /opt/wheels 'mcp<2' \
 && /opt/uv/bin/pip wheel --no-cache-dir --wheel-dir /opt/wheels mcp $PYTHON_PACKAGES
ENV UV_FIND_LINKS=/opt/wheels UV_PYTHON_DOWNLOADS=never

# The tarballs depend on each other, so they are named in one command.
ARG NODE_PACKAGES=""
COPY *.tgz /opt/toolyard/
RUN cd /opt/toolyard \
 && npm install --prefix . --no-audit --no-fund --ignore-scripts ./*.tgz $NODE_PACKAGES \
 && npm cache clean --force
ENV PATH=$PATH:/opt/toolyard/node_modules/.bin

USER node
WORKDIR /tmp
