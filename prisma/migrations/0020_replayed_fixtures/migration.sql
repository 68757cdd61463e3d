-- A turn link's key must tell a fixture's earlier match from a friendly one.
CREATE INDEX "fixtures_earlier_matches_idx" ON "fixtures" USING GIN ("earlier_matches");
