# docker compose up -d                      the bot and its Redis
# docker compose --profile workers up -d    and three more workers

x-worker: &worker
  build: .
  restart: unless-stopped
  environment:
    REDIS_URL: redis://redis:6379/0
    WHOSUP_DATA_DIR: /data
    WHOSUP_LISTEN: 0.0.0.0:8080
  volumes:
    # The Matrix device and its keys. Only the worker that is syncing opens them.
    - bot-data:/data
    # The bot reads it for itself. As an env_file, Compose would cut a password short at a $.
    - type: bind
      source: .env
      target: /data/.env
      read_only: true
  depends_on:
    redis:
      condition: service_healthy
  healthcheck:
    # /readyz has all of /healthz's causes too. `docker inspect` shows what it said.
    test:
      - CMD
      - python
      - -c
      - |
        import http.client
        bot = http.client.HTTPConnection("127.0.0.1", 8080)
        bot.request("GET", "/readyz")
        answer = bot.getresponse()
        print(answer.read().decode())
        raise SystemExit(answer.status != 200)
    interval: 30s
    timeout: 10s
    start_period: 1m

services:
  bot:
    <<: *worker
    ports:
      - 127.0.0.1:8080:8080

  worker:
    <<: *worker
    profiles: [workers]
    deploy:
      replicas: 3

  redis:
    image: redis:8-alpine
    command: [redis-server, --appendonly, "yes", --appendfsync, always]
    restart: unless-stopped
    volumes:
      - redis-data:/data
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  bot-data:
  redis-data:
