# docs/operations.md has the four commands that start this.
name: peermap

x-peermap: &peermap
  environment:
    PEERMAP_DATABASE_URL: postgresql://peermap@database/peermap
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?put a password of your own in .env}
  depends_on:
    database:
      condition: service_healthy
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  database:
    image: postgres:15
    environment:
      POSTGRES_USER: peermap
      POSTGRES_PASSWORD: *password
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=peermap]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

  api:
    <<: *peermap
    build: { context: ., target: serve }
    ports: ["${PEERMAP_PUBLISH:-127.0.0.1:8000}:8000"]
    volumes: ["home:/var/lib/peermap"]
    read_only: true
    tmpfs: [/tmp]
    stop_grace_period: 30s
    restart: unless-stopped

  train: &train
    <<: *peermap
    profiles: [train]
    build: { context: ., target: train }
    volumes: ["home:/var/lib/peermap", "${PEERMAP_DATA:-./data}:/data:ro"]

  train-gpu:
    <<: *train
    profiles: [train-gpu]
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: all, capabilities: [gpu] }]

volumes:
  database:
  home:
