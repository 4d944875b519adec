# The API on PostgreSQL. Settings come from the environment or from .env: see docs/running.md.
name: devils-dice

services:
  api:
    build: .
    restart: unless-stopped
    stop_grace_period: 15s
    ports:
      - "${API_ADDRESS:-127.0.0.1:8000}:8000"
    environment:
      DEVILS_DICE_DATABASE_URL: postgresql://dice@db/dice
      # Outside the URL, a password needs no escaping.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD, for example in .env}
      DEVILS_DICE_API_KEYS:
      DEVILS_DICE_PUBLIC_URL:
      DEVILS_DICE_CORS_ORIGINS:
      DEVILS_DICE_RATE_LIMIT:
      DEVILS_DICE_ACCESS_LOG:
      DEVILS_DICE_POOL_SIZE:
      DEVILS_DICE_WEBHOOKS_PRIVATE:
      DEVILS_DICE_DISCORD_PUBLIC_KEY:
      DEVILS_DICE_DISCORD_API_URL:
      FORWARDED_ALLOW_IPS:
    depends_on:
      db:
        condition: service_healthy

  db:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: dice
      POSTGRES_DB: dice
      POSTGRES_PASSWORD: *password
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it sets itself up, the image runs a temporary server on the socket alone.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=dice"]
      interval: 3s
      retries: 20

volumes:
  games:
