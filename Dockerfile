# docker build -t peermap .                         serving: no torch
# docker build -t peermap-train --target train .    training: torch with CUDA, and faiss-gpu

FROM python:3.11-slim AS base
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1

FROM base AS wheel
COPY . /source
RUN pip wheel --no-deps --wheel-dir /wheel /source

FROM base AS serving-packages
COPY --from=wheel /wheel /wheel
RUN python -m venv /opt/peermap && /opt/peermap/bin/pip install /wheel/*.whl

FROM serving-packages AS training-packages
# faiss-cpu and faiss-gpu install the same module, so one goes before the other comes.
RUN /opt/peermap/bin/pip install "$(echo /wheel/*.whl)[train]" \
    && /opt/peermap/bin/pip uninstall --yes faiss-cpu \
    && /opt/peermap/bin/pip install "faiss-gpu>=1.15.1"

FROM base AS runtime
RUN useradd --uid 10001 --home-dir /var/lib/peermap --create-home peermap
ENV PATH=/opt/peermap/bin:$PATH PEERMAP_HOME=/var/lib/peermap
USER 10001
WORKDIR /var/lib/peermap
VOLUME /var/lib/peermap
ENTRYPOINT ["peermap"]

# The wheels bring CUDA's libraries, and the NVIDIA container toolkit brings the driver.
FROM runtime AS train
COPY --from=training-packages /opt/peermap /opt/peermap
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility
CMD ["train", "/data"]

FROM runtime AS serve
COPY --from=serving-packages /opt/peermap /opt/peermap
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=60s CMD ["python", "-c", \
    "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/health/ready', timeout=5)"]
CMD ["serve", "--host", "0.0.0.0"]
