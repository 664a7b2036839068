# docker compose up -d                     the site, at http://127.0.0.1:8080
# docker compose up -d --scale worker=3    with three more processes to crawl and analyse
#
# Settings come from your shell, or from a file named .env beside this one. See docs/operating.md.
name: essence

x-password: &password ${POSTGRES_PASSWORD:-essence} # Postgres is reachable only from the services below

x-essence: &essence
  build: .
  restart: unless-stopped
  depends_on:
    postgres:
      condition: service_healthy
  networks: [default, database]
  read_only: true
  tmpfs: [/tmp] # where import sorts its articles
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  logging: &logging
    driver: local # rotates, which the default does not
  environment:
    DATABASE_URL: postgres://essence@postgres/essence?sslmode=disable
    PGPASSWORD: *password # apart from the address, where it would need escaping
    ESSENCE_BASE_URL: ${ESSENCE_BASE_URL:-http://127.0.0.1:${ESSENCE_PORT:-8080}}
    # A name without a value is passed on only if you set it.
    ESSENCE_ADMIN_PASSWORD:
    ESSENCE_ALLOW_HOSTS:
    ESSENCE_HOST_DELAY:
    ESSENCE_INDEXABLE:
    ESSENCE_LOG_FORMAT:
    ESSENCE_LOG_LEVEL:
    ESSENCE_MAIL_FROM:
    ESSENCE_METRICS_LISTEN:
    ESSENCE_METRICS_TOKEN:
    ESSENCE_PICTURES:
    ESSENCE_READER_PASSWORD:
    ESSENCE_RETENTION_DAYS:
    ESSENCE_SMTP_CA_FILE:
    ESSENCE_SMTP_PASSWORD:
    ESSENCE_SMTP_SECURITY:
    ESSENCE_SMTP_SERVER:
    ESSENCE_SMTP_USERNAME:
    ESSENCE_STARTER_FEEDS:
    ESSENCE_TIMEZONE:
    ESSENCE_TRUSTED_PROXIES:

services:
  app:
    <<: *essence
    command: [serve]
    ports:
      - 127.0.0.1:${ESSENCE_PORT:-8080}:8080
    healthcheck:
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:8080/healthz"]
      interval: 30s
      timeout: 5s
      start_period: 2m

  worker:
    <<: *essence
    command: [worker]
    deploy:
      replicas: ${ESSENCE_WORKERS:-0} # the app crawls too

  postgres:
    # Another major version cannot read the volume: move the data with backup and restore.
    image: postgres:17.10
    user: postgres
    restart: unless-stopped
    command: >-
      postgres -c shared_buffers=256MB -c max_wal_size=2GB -c checkpoint_timeout=15min
      -c random_page_cost=1.1 -c max_connections=200
    environment:
      POSTGRES_USER: essence
      POSTGRES_PASSWORD: *password
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --data-checksums
    volumes:
      - database:/var/lib/postgresql/data
    networks: [database]
    shm_size: 256mb
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 1m
    logging: *logging
    healthcheck:
      # Over TCP, because the temporary server of the first start answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=essence]
      interval: 5s
      timeout: 5s
      start_period: 2m

networks:
  database:
    internal: true

volumes:
  database:
