# The first time, `docker compose run --rm bot` asks for the token and prints the invite link.
# After that, `docker compose up --detach` keeps the bot running.
services:
  bot:
    build: .
    env_file:
      - path: .env
        required: false
    environment:
      METRICS_PORT: 9100
      no_proxy: 127.0.0.1
    volumes:
      - games:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:9100/healthz")
      interval: 1m
      timeout: 15s
      start_period: 2m

volumes:
  games:
    name: forty-thieves
