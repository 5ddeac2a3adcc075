# The default image's libstdc++ has no <expected>.
FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends g++ ninja-build pkg-config npm \
    libboost-serialization-dev libcli11-dev libfmt-dev libicu-dev libsqlite3-dev libssl-dev \
    libutf8proc-dev libuv1-dev libxxhash-dev nlohmann-json3-dev libcmark-gfm-dev \
    libcmark-gfm-extensions-dev
COPY . $SRC/plumbline
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/plumbline
RUN cmake -Dinto=build/packages -P impl/packages.cmake
