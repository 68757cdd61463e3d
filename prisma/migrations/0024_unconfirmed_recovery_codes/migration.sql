ALTER TABLE "players" ADD COLUMN "next_recovery_hashes" TEXT[] DEFAULT ARRAY[]::TEXT[];

UPDATE "players" SET "next_recovery_hashes" = ARRAY["next_recovery_hash"] WHERE "next_recovery_hash" IS NOT NULL;

ALTER TABLE "players" DROP COLUMN "next_recovery_hash";

CREATE INDEX "players_next_recovery_hashes_idx" ON "players" USING GIN ("next_recovery_hashes");
