-- CreateEnum
CREATE TYPE "code_purpose" AS ENUM ('link', 'ticket');

-- CreateEnum
CREATE TYPE "match_status" AS ENUM ('open', 'playing', 'over', 'cancelled');

-- CreateEnum
CREATE TYPE "pace" AS ENUM ('anytime', 'live');

-- CreateEnum
CREATE TYPE "guide" AS ENUM ('off', 'short', 'full');

-- CreateEnum
CREATE TYPE "action_type" AS ENUM ('shot', 'place', 'pass', 'forfeit');

-- CreateEnum
CREATE TYPE "job_kind" AS ENUM ('push', 'webhook');

-- CreateTable
CREATE TABLE "players" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "external_id" TEXT,
    "recovery_hash" TEXT,
    "deleted" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "muted" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "quiet_from" TEXT,
    "quiet_to" TEXT,
    "time_zone" TEXT NOT NULL DEFAULT 'UTC',
    "listed" BOOLEAN NOT NULL DEFAULT true,
    "wins" INTEGER NOT NULL DEFAULT 0,
    "losses" INTEGER NOT NULL DEFAULT 0,
    "streak" INTEGER NOT NULL DEFAULT 0,
    "best_streak" INTEGER NOT NULL DEFAULT 0,
    "coins_potted" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "players_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "sessions" (
    "id" UUID NOT NULL,
    "token_hash" TEXT NOT NULL,
    "player_id" UUID NOT NULL,
    "parent_id" UUID,
    "label" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "last_seen_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "sessions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "one_time_codes" (
    "hash" TEXT NOT NULL,
    "purpose" "code_purpose" NOT NULL,
    "session_id" UUID NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "one_time_codes_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "blocks" (
    "player_id" UUID NOT NULL,
    "blocked_id" UUID NOT NULL,

    CONSTRAINT "blocks_pkey" PRIMARY KEY ("player_id","blocked_id")
);

-- CreateTable
CREATE TABLE "matches" (
    "id" UUID NOT NULL,
    "setup" JSON NOT NULL,
    "state" JSON NOT NULL,
    "seq" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "rev" INTEGER NOT NULL,
    "status" "match_status" NOT NULL,
    "pace" "pace" NOT NULL,
    "turn_days" SMALLINT,
    "guide" "guide" NOT NULL,
    "auto_place" BOOLEAN NOT NULL,
    "rated" BOOLEAN NOT NULL,
    "code" TEXT,
    "watch_token" TEXT,
    "rematch_id" UUID,
    "deadline" TIMESTAMPTZ(3),
    "remind_at" TIMESTAMPTZ(3),
    "tally" JSONB NOT NULL,
    "nudged" BOOLEAN NOT NULL,
    "question" JSONB,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "ended_at" TIMESTAMPTZ(3),

    CONSTRAINT "matches_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "seats" (
    "match_id" UUID NOT NULL,
    "seat" SMALLINT NOT NULL,
    "player_id" UUID,
    "host" BOOLEAN NOT NULL,
    "pending" BOOLEAN NOT NULL,
    "urgency" SMALLINT NOT NULL,
    "active_at" TIMESTAMPTZ(3) NOT NULL,
    "acted_seq" INTEGER NOT NULL,
    "potted" INTEGER NOT NULL,
    "opened" BOOLEAN NOT NULL,
    "timeouts" SMALLINT NOT NULL,
    "wants_anytime" BOOLEAN NOT NULL,

    CONSTRAINT "seats_pkey" PRIMARY KEY ("match_id","seat")
);

-- CreateTable
CREATE TABLE "actions" (
    "match_id" UUID NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "seq" INTEGER NOT NULL,
    "type" "action_type" NOT NULL,
    "placement" INTEGER,
    "angle" INTEGER,
    "power" INTEGER,
    "x" INTEGER,
    "y" INTEGER,
    "seat" SMALLINT NOT NULL,
    "reason" TEXT,
    "hash" TEXT NOT NULL,

    CONSTRAINT "actions_pkey" PRIMARY KEY ("match_id","seq")
);

-- CreateTable
CREATE TABLE "reactions" (
    "match_id" UUID NOT NULL,
    "seq" INTEGER NOT NULL,
    "seat" SMALLINT NOT NULL,
    "emoji" TEXT NOT NULL,

    CONSTRAINT "reactions_pkey" PRIMARY KEY ("match_id","seq","seat")
);

-- CreateTable
CREATE TABLE "create_requests" (
    "key_hash" TEXT NOT NULL,
    "body_hash" TEXT NOT NULL,
    "match_id" UUID NOT NULL,

    CONSTRAINT "create_requests_pkey" PRIMARY KEY ("key_hash")
);

-- CreateTable
CREATE TABLE "ratings" (
    "player_id" UUID NOT NULL,
    "mu" DOUBLE PRECISION NOT NULL,
    "sigma" DOUBLE PRECISION NOT NULL,
    "score" INTEGER NOT NULL,
    "matches" INTEGER NOT NULL,

    CONSTRAINT "ratings_pkey" PRIMARY KEY ("player_id")
);

-- CreateTable
CREATE TABLE "computer_wins" (
    "level" TEXT NOT NULL,
    "seed" BIGINT NOT NULL,
    "player_id" UUID NOT NULL,

    CONSTRAINT "computer_wins_pkey" PRIMARY KEY ("level","seed")
);

-- CreateTable
CREATE TABLE "computer_totals" (
    "player_id" UUID NOT NULL,
    "level" TEXT NOT NULL,
    "wins" INTEGER NOT NULL,

    CONSTRAINT "computer_totals_pkey" PRIMARY KEY ("player_id","level")
);

-- CreateTable
CREATE TABLE "push_subscriptions" (
    "session_id" UUID NOT NULL,
    "player_id" UUID NOT NULL,
    "endpoint" TEXT NOT NULL,
    "p256dh" TEXT NOT NULL,
    "auth" TEXT NOT NULL,
    "service" TEXT NOT NULL,
    "origin" TEXT NOT NULL,

    CONSTRAINT "push_subscriptions_pkey" PRIMARY KEY ("session_id")
);

-- CreateTable
CREATE TABLE "jobs" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "kind" "job_kind" NOT NULL,
    "lane" TEXT NOT NULL,
    "session_id" UUID,
    "payload" JSONB NOT NULL,
    "run_at" TIMESTAMPTZ(3) NOT NULL,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "jobs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "secrets" (
    "name" TEXT NOT NULL,
    "value" JSONB NOT NULL,

    CONSTRAINT "secrets_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "uptime" (
    "id" INTEGER NOT NULL,
    "seen_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "uptime_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "nodes" (
    "id" UUID NOT NULL,
    "seen_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "nodes_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "presence" (
    "id" TEXT NOT NULL,
    "match_id" UUID NOT NULL,
    "player_id" UUID,
    "session_id" UUID,
    "visible" BOOLEAN NOT NULL,
    "node_id" UUID,
    "expires_at" TIMESTAMPTZ(3),

    CONSTRAINT "presence_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "searches" (
    "player_id" UUID NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL,
    "seen_at" TIMESTAMPTZ(3) NOT NULL,
    "match_id" UUID,

    CONSTRAINT "searches_pkey" PRIMARY KEY ("player_id")
);

-- CreateTable
CREATE TABLE "rate_counters" (
    "key" VARCHAR(255) NOT NULL,
    "points" INTEGER NOT NULL DEFAULT 0,
    "expire" BIGINT,

    CONSTRAINT "rate_counters_pkey" PRIMARY KEY ("key")
);

-- CreateIndex
CREATE UNIQUE INDEX "players_external_id_key" ON "players"("external_id");

-- CreateIndex
CREATE UNIQUE INDEX "players_recovery_hash_key" ON "players"("recovery_hash");

-- CreateIndex
CREATE UNIQUE INDEX "sessions_token_hash_key" ON "sessions"("token_hash");

-- CreateIndex
CREATE INDEX "sessions_player_id_idx" ON "sessions"("player_id");

-- CreateIndex
CREATE INDEX "sessions_parent_id_idx" ON "sessions"("parent_id");

-- CreateIndex
CREATE INDEX "sessions_expires_at_idx" ON "sessions"("expires_at");

-- CreateIndex
CREATE INDEX "one_time_codes_session_id_idx" ON "one_time_codes"("session_id");

-- CreateIndex
CREATE INDEX "blocks_blocked_id_idx" ON "blocks"("blocked_id");

-- CreateIndex
CREATE UNIQUE INDEX "matches_code_key" ON "matches"("code");

-- CreateIndex
CREATE UNIQUE INDEX "matches_watch_token_key" ON "matches"("watch_token");

-- CreateIndex
CREATE INDEX "matches_deadline_idx" ON "matches"("deadline");

-- CreateIndex
CREATE INDEX "matches_remind_at_idx" ON "matches"("remind_at");

-- CreateIndex
CREATE INDEX "seats_player_id_urgency_active_at_match_id_idx" ON "seats"("player_id", "urgency", "active_at", "match_id");

-- CreateIndex
CREATE INDEX "create_requests_match_id_idx" ON "create_requests"("match_id");

-- CreateIndex
CREATE INDEX "ratings_score_idx" ON "ratings"("score");

-- CreateIndex
CREATE INDEX "computer_wins_player_id_idx" ON "computer_wins"("player_id");

-- CreateIndex
CREATE INDEX "computer_totals_level_wins_idx" ON "computer_totals"("level", "wins");

-- CreateIndex
CREATE UNIQUE INDEX "push_subscriptions_endpoint_key" ON "push_subscriptions"("endpoint");

-- CreateIndex
CREATE INDEX "push_subscriptions_player_id_idx" ON "push_subscriptions"("player_id");

-- CreateIndex
CREATE INDEX "jobs_run_at_idx" ON "jobs"("run_at");

-- CreateIndex
CREATE INDEX "presence_match_id_idx" ON "presence"("match_id");

-- CreateIndex
CREATE INDEX "presence_player_id_idx" ON "presence"("player_id");

-- CreateIndex
CREATE INDEX "presence_node_id_idx" ON "presence"("node_id");

-- CreateIndex
CREATE INDEX "presence_expires_at_idx" ON "presence"("expires_at");

-- CreateIndex
CREATE INDEX "searches_seen_at_idx" ON "searches"("seen_at");

-- AddForeignKey
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_player_id_fkey" FOREIGN KEY ("player_id") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_parent_id_fkey" FOREIGN KEY ("parent_id") REFERENCES "sessions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "one_time_codes" ADD CONSTRAINT "one_time_codes_session_id_fkey" FOREIGN KEY ("session_id") REFERENCES "sessions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "blocks" ADD CONSTRAINT "blocks_player_id_fkey" FOREIGN KEY ("player_id") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "blocks" ADD CONSTRAINT "blocks_blocked_id_fkey" FOREIGN KEY ("blocked_id") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "seats" ADD CONSTRAINT "seats_match_id_fkey" FOREIGN KEY ("match_id") REFERENCES "matches"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "seats" ADD CONSTRAINT "seats_player_id_fkey" FOREIGN KEY ("player_id") REFERENCES "players"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "actions" ADD CONSTRAINT "actions_match_id_fkey" FOREIGN KEY ("match_id") REFERENCES "matches"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "reactions" ADD CONSTRAINT "reactions_match_id_fkey" FOREIGN KEY ("match_id") REFERENCES "matches"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "create_requests" ADD CONSTRAINT "create_requests_match_id_fkey" FOREIGN KEY ("match_id") REFERENCES "matches"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ratings" ADD CONSTRAINT "ratings_player_id_fkey" FOREIGN KEY ("player_id") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "computer_wins" ADD CONSTRAINT "computer_wins_player_id_fkey" FOREIGN KEY ("player_id") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "computer_totals" ADD CONSTRAINT "computer_totals_player_id_fkey" FOREIGN KEY ("player_id") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "push_subscriptions" ADD CONSTRAINT "push_subscriptions_session_id_fkey" FOREIGN KEY ("session_id") REFERENCES "sessions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "push_subscriptions" ADD CONSTRAINT "push_subscriptions_player_id_fkey" FOREIGN KEY ("player_id") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "searches" ADD CONSTRAINT "searches_player_id_fkey" FOREIGN KEY ("player_id") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
