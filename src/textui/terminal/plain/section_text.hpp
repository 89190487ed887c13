#pragma once

#include "textui/terminal/plain/pictures.hpp"
