connect4_feature(coach)
connect4_embed(connect4_learn lessons data/lessons.txt)
connect4_embed(connect4_learn puzzles data/puzzles.txt)
connect4_embed(connect4_learn openings data/openings.txt)
