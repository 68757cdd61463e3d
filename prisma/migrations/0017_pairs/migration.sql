-- AlterTable
ALTER TABLE "opponents" ADD COLUMN     "days" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
ADD COLUMN     "filed" BOOLEAN NOT NULL DEFAULT false;

-- The pairs that exist now are filed by the running server, so that this rewrites no row
ALTER TABLE "opponents" ALTER COLUMN "filed" SET DEFAULT true;

-- CreateTable
CREATE TABLE "pair_matches" (
    "match_id" UUID NOT NULL,
    "player_id" UUID NOT NULL,
    "opponent_id" UUID NOT NULL,
    "ended_at" TIMESTAMPTZ(3) NOT NULL,
    "won" BOOLEAN,
    "friendly" BOOLEAN NOT NULL,
    "asked" BOOLEAN NOT NULL,
    "replayed" BOOLEAN NOT NULL DEFAULT false,
    "days" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
    "shot_seq" INTEGER,
    "shot_kind" TEXT,
    "shot_score" DOUBLE PRECISION,

    CONSTRAINT "pair_matches_pkey" PRIMARY KEY ("match_id","player_id","opponent_id")
);

-- CreateIndex
CREATE INDEX "pair_matches_player_id_opponent_id_ended_at_match_id_idx" ON "pair_matches"("player_id", "opponent_id", "ended_at", "match_id");

-- CreateIndex
CREATE INDEX "pair_matches_asked_idx" ON "pair_matches"("player_id", "opponent_id", "ended_at", "match_id") WHERE (asked);

-- CreateIndex
CREATE INDEX "pair_matches_shots_idx" ON "pair_matches"("player_id", "opponent_id", "shot_score", "ended_at") WHERE (shot_score IS NOT NULL);

-- CreateIndex
CREATE INDEX "pair_matches_unreplayed_idx" ON "pair_matches"("player_id", "opponent_id", "ended_at") WHERE (NOT replayed);

-- CreateIndex
CREATE INDEX "opponents_unfiled_idx" ON "opponents"("player_id") WHERE (NOT filed);

-- AddForeignKey
ALTER TABLE "pair_matches" ADD CONSTRAINT "pair_matches_match_id_fkey" FOREIGN KEY ("match_id") REFERENCES "matches"("id") ON DELETE CASCADE ON UPDATE CASCADE;
