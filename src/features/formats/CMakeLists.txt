connect4_feature()
