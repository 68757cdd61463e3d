# Put DOMAIN, POSTGRES_PASSWORD and TURN_SECRET in .env, then: docker compose up --detach
# It is backed up nightly. To take a backup now, and copy them all out of Docker:
#   docker compose exec carrom carrom backup && docker compose cp carrom:/data/backups .
x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options:
      max-size: 10m
      max-file: "5"

services:
  carrom:
    <<: *service
    build: .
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
      ICE_SERVERS: ${ICE_SERVERS:-stun:${DOMAIN}:3478,turn:${DOMAIN}:3478,turn:${DOMAIN}:3478?transport=tcp}
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    <<: *service
    image: postgres:17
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
    <<: *service
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
      UPSTREAM: carrom:3000
    ports:
      - 80:80
      - 443:443
      - 443:443/udp
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    depends_on:
      - carrom

  # If the machine's public address is on none of its interfaces, add --external-ip=PUBLIC/PRIVATE to the turnserver line.
  relay:
    <<: *service
    image: coturn/coturn:4
    network_mode: host
    environment:
      DOMAIN: ${DOMAIN}
      TURN_SECRET: ${TURN_SECRET:?Set TURN_SECRET in .env}
    # The secret goes in a file, since anyone on the machine can read a command's arguments.
    entrypoint: [sh, -ec]
    command:
      - |
        umask 077
        printf 'realm=%s\nstatic-auth-secret=%s\n' "$$DOMAIN" "$$TURN_SECRET" | cat /etc/carrom-relay.conf - >/tmp/relay.conf
        exec turnserver -c /tmp/relay.conf
    volumes:
      - ./deploy/turnserver.conf:/etc/carrom-relay.conf:ro

volumes:
  data:
  postgres:
  caddy:
