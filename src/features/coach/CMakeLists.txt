connect4_feature(formats analysis)
connect4_embed(connect4_coach strategy data/strategy.txt)
