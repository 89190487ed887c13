#pragma once

#include "player/support/parallel.hpp"
