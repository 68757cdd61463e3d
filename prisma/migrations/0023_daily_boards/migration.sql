CREATE TABLE "daily_boards" (
    "day" INTEGER NOT NULL,
    "setup" TEXT NOT NULL,
    "par" INTEGER NOT NULL,

    CONSTRAINT "daily_boards_pkey" PRIMARY KEY ("day")
);
