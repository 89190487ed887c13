#pragma once

#include "player/search/verdicts.hpp"
