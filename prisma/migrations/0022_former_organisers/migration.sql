ALTER TABLE "competitions" ADD COLUMN "former_organisers" UUID[] DEFAULT ARRAY[]::UUID[];

CREATE INDEX "competitions_former_organisers_idx" ON "competitions" USING GIN ("former_organisers");
