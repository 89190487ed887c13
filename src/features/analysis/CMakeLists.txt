connect4_feature(formats)
