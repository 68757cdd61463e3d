# Put DOMAIN and POSTGRES_PASSWORD in .env, then: docker compose up --detach
# It is backed up daily. To take a backup now, and copy them all out of Docker:
#   docker compose exec carrom carrom backup && docker compose cp carrom:/data/backups .
services:
  carrom:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    env_file: .env
    environment:
      HOST: ""
      PORT: 3000
      DATABASE_URL: postgres://carrom@postgres/carrom
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      BACKUP_DIR: /data/backups
      PUBLIC_URL: https://${DOMAIN:?Set DOMAIN in .env}
      TRUST_PROXY: 1
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: carrom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which is off while the database is first being made.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=carrom]
      interval: 5s
      retries: 20

  caddy:
    image: caddy:2
    restart: unless-stopped
    command: [caddy, reverse-proxy, --from, "${DOMAIN}", --to, "carrom:3000"]
    ports:
      - 80:80
      - 443:443
      - 443:443/udp
    volumes:
      - caddy:/data
    depends_on:
      - carrom

volumes:
  data:
  postgres:
  caddy:
