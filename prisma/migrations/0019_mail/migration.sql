-- AlterEnum
CREATE TYPE "job_kind_new" AS ENUM ('push', 'webhook', 'mail');
ALTER TABLE "jobs" ALTER COLUMN "kind" TYPE "job_kind_new" USING ("kind"::text::"job_kind_new");
ALTER TYPE "job_kind" RENAME TO "job_kind_old";
ALTER TYPE "job_kind_new" RENAME TO "job_kind";
DROP TYPE "job_kind_old";

-- AlterTable
ALTER TABLE "push_subscriptions" ADD COLUMN     "failing" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "mailboxes" (
    "player_id" UUID NOT NULL,
    "address" TEXT NOT NULL,
    "origin" TEXT NOT NULL,
    "confirmed_at" TIMESTAMPTZ(3) NOT NULL,
    "turns" BOOLEAN NOT NULL DEFAULT true,
    "refused" BOOLEAN NOT NULL DEFAULT false,
    "mailed_at" TIMESTAMPTZ(3),
    "sending_until" TIMESTAMPTZ(3),

    CONSTRAINT "mailboxes_pkey" PRIMARY KEY ("player_id")
);

-- CreateTable
CREATE TABLE "known_turns" (
    "player_id" UUID NOT NULL,
    "match_id" UUID NOT NULL,
    "known_at" TIMESTAMPTZ(3) NOT NULL,
    "warned_at" TIMESTAMPTZ(3),

    CONSTRAINT "known_turns_pkey" PRIMARY KEY ("player_id","match_id")
);

-- CreateTable
CREATE TABLE "mail_requests" (
    "id" UUID NOT NULL,
    "purpose" TEXT NOT NULL,
    "inbox" TEXT NOT NULL,
    "address" TEXT,
    "key_hash" TEXT,
    "player_id" UUID,
    "session_id" UUID,
    "wrong_tries" INTEGER NOT NULL DEFAULT 0,
    "used_by" UUID[] DEFAULT ARRAY[]::UUID[],
    "refused" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3),

    CONSTRAINT "mail_requests_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "mailboxes_address_idx" ON "mailboxes"("address");

-- CreateIndex
CREATE INDEX "known_turns_match_id_idx" ON "known_turns"("match_id");

-- CreateIndex
CREATE UNIQUE INDEX "mail_requests_key_hash_key" ON "mail_requests"("key_hash");

-- CreateIndex
CREATE INDEX "mail_requests_inbox_idx" ON "mail_requests"("inbox");

-- CreateIndex
CREATE INDEX "mail_requests_player_id_idx" ON "mail_requests"("player_id");

-- AddForeignKey
ALTER TABLE "mailboxes" ADD CONSTRAINT "mailboxes_player_id_fkey" FOREIGN KEY ("player_id") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "known_turns" ADD CONSTRAINT "known_turns_player_id_fkey" FOREIGN KEY ("player_id") REFERENCES "mailboxes"("player_id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "known_turns" ADD CONSTRAINT "known_turns_match_id_fkey" FOREIGN KEY ("match_id") REFERENCES "matches"("id") ON DELETE CASCADE ON UPDATE CASCADE;
