# A public site on one machine. Put GWAP_DOMAIN and POSTGRES_PASSWORD in .env, then:
#   docker compose up --build --detach
# docs/operations.md has the rest.

x-gwap: &gwap
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["data:/data"]
  logging: &logging
    driver: local
  environment:
    DATABASE_URL: postgres://gwap@postgres/gwap
    PGPASSWORD: ${POSTGRES_PASSWORD:?Put a long random POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis/0
    GWAP_URL: https://${GWAP_DOMAIN:?Put the host name of the site in .env as GWAP_DOMAIN}
    GWAP_TRUSTED_PROXIES: 172.29.71.2
    GWAP_LOG_LEVEL: ${GWAP_LOG_LEVEL:-info}
    GWAP_METRICS_TOKEN: ${GWAP_METRICS_TOKEN:-}
    GWAP_EMAIL_URL: ${GWAP_EMAIL_URL:-}
    GWAP_EMAIL_FROM: ${GWAP_EMAIL_FROM:-}
    GWAP_LANGUAGES: ${GWAP_LANGUAGES:-}
    GWAP_OIDC_URL: ${GWAP_OIDC_URL:-}
    GWAP_OIDC_CLIENT_ID: ${GWAP_OIDC_CLIENT_ID:-}
    GWAP_OIDC_SECRET: ${GWAP_OIDC_SECRET:-}
    GWAP_OIDC_NAME: ${GWAP_OIDC_NAME:-}
    GWAP_ENCODERS: ${GWAP_ENCODERS:-}
    GWAP_LLM_URL: ${GWAP_LLM_URL:-}
    GWAP_LLM_MODEL: ${GWAP_LLM_MODEL:-}
    GWAP_LLM_KEY: ${GWAP_LLM_KEY:-}
    GWAP_LLM_PRICES: ${GWAP_LLM_PRICES:-}
    GWAP_LLM_BUDGET: ${GWAP_LLM_BUDGET:-}
    GWAP_LLM_CURRENCY: ${GWAP_LLM_CURRENCY:-}
    GWAP_LLM_TIMEOUT: ${GWAP_LLM_TIMEOUT:-}
    GWAP_LLM_THINKING_TOKENS: ${GWAP_LLM_THINKING_TOKENS:-}
    GWAP_WEB_THREADS: ${GWAP_WEB_THREADS:-8}
  depends_on:
    prepare: {condition: service_completed_successfully}

x-slow-check: &slow-check
  interval: 60s
  timeout: 30s
  start_period: 60s

services:
  prepare:
    <<: *gwap
    command: [gwap, prepare]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *gwap
    command: [gwap, web, --host, 0.0.0.0]
    deploy: {replicas: 2}
    networks: [default, front]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/readyz")
      interval: 15s
      timeout: 10s
      start_period: 30s

  quick:
    <<: *gwap
    command: [gwap, worker, quick]
    healthcheck:
      <<: *slow-check
      test: [CMD, gwap, alive, quick]

  heavy:
    <<: *gwap
    command: [gwap, worker, heavy]
    healthcheck:
      <<: *slow-check
      test: [CMD, gwap, alive, heavy]

  remote:
    <<: *gwap
    command: [gwap, worker, remote]
    healthcheck:
      <<: *slow-check
      test: [CMD, gwap, alive, remote]

  beat:
    <<: *gwap
    command: [gwap, beat]
    healthcheck:
      <<: *slow-check
      test: [CMD, gwap, alive, beat]

  postgres:
    image: postgres:15
    command: [postgres, -c, shared_buffers=512MB, -c, random_page_cost=1.1, -c, jit=off]
    restart: unless-stopped
    shm_size: 256mb
    logging: *logging
    environment:
      POSTGRES_USER: gwap
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a long random POSTGRES_PASSWORD in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=gwap]
      interval: 5s

  # Redis carries only beat's ticks, so it keeps nothing on disk.
  redis:
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped
    logging: *logging
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 15s

  proxy:
    image: caddy:2
    restart: unless-stopped
    logging: *logging
    environment:
      GWAP_DOMAIN: ${GWAP_DOMAIN:?Put the host name of the site in .env as GWAP_DOMAIN}
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    networks:
      front: {ipv4_address: 172.29.71.2}
    depends_on: [web]
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:2019/config/"]
      interval: 15s

networks:
  # The proxy's fixed address lies outside the range that the web servers draw from.
  front:
    ipam:
      config: [{subnet: 172.29.71.0/24, ip_range: 172.29.71.128/25}]

volumes:
  data:
  database:
  certificates:
