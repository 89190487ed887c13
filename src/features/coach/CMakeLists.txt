connect4_feature(formats analysis)
