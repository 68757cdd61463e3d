ALTER TABLE "sessions" ADD COLUMN "limited" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "matches" ADD COLUMN "seat_link" BOOLEAN;
ALTER TABLE "actions" ADD COLUMN "seat_use" UUID;
ALTER TABLE "messages" ADD COLUMN "by_key" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "reports" ADD COLUMN "by_key" BOOLEAN NOT NULL DEFAULT false;

CREATE TABLE "seat_links" (
    "player_id" UUID NOT NULL,
    "opponent_id" UUID NOT NULL,
    "allowed" BOOLEAN NOT NULL,
    "salt" TEXT NOT NULL,
    "answered_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "seat_links_pkey" PRIMARY KEY ("player_id", "opponent_id")
);
CREATE INDEX "seat_links_opponent_id_idx" ON "seat_links"("opponent_id");

CREATE TABLE "seat_keys" (
    "hash" TEXT NOT NULL,
    "player_id" UUID NOT NULL,
    "scope" TEXT NOT NULL,
    "scope_id" UUID NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3),
    "made_by" UUID,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "seat_keys_pkey" PRIMARY KEY ("hash")
);
CREATE INDEX "seat_keys_player_id_scope_id_idx" ON "seat_keys"("player_id", "scope_id");
CREATE INDEX "seat_keys_scope_id_idx" ON "seat_keys"("scope_id");

CREATE TABLE "seat_uses" (
    "id" UUID NOT NULL,
    "player_id" UUID NOT NULL,
    "scope" TEXT NOT NULL,
    "scope_id" UUID NOT NULL,
    "key_hash" TEXT,
    "session_id" UUID,
    "label" TEXT NOT NULL,
    "taken_at" TIMESTAMPTZ(3) NOT NULL,
    "answered" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "seat_uses_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "seat_uses_key_hash_fkey" FOREIGN KEY ("key_hash") REFERENCES "seat_keys"("hash") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "seat_uses_session_id_fkey" FOREIGN KEY ("session_id") REFERENCES "sessions"("id") ON DELETE SET NULL ON UPDATE CASCADE
);
CREATE INDEX "seat_uses_player_id_taken_at_idx" ON "seat_uses"("player_id", "taken_at");
CREATE INDEX "seat_uses_key_hash_idx" ON "seat_uses"("key_hash");
CREATE INDEX "seat_uses_session_id_idx" ON "seat_uses"("session_id");
