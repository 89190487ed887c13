find_package(LibArchive REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

connect4_feature(formats analysis coach)
target_link_libraries(connect4_arena PRIVATE LibArchive::LibArchive OpenSSL::Crypto)
connect4_embed(connect4_arena kaggleHost src/features/arena/bots/kaggle_host.py)
