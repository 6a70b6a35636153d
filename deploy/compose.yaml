# Untested.
#
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" > deploy/.env
#   docker compose -f deploy/compose.yaml up --build

services:
  countersign:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      COUNTERSIGN_DATABASE: postgres://countersign:${POSTGRES_PASSWORD:?}@postgres/countersign
      COUNTERSIGN_PUBLIC_URL: ${PUBLIC_URL:-http://localhost:3000}
    ports:
      - 127.0.0.1:3000:3000
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 20s

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: countersign
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, countersign]
      interval: 2s
      retries: 30
    restart: unless-stopped
    volumes:
      - postgres:/var/lib/postgresql/data

volumes:
  postgres:
