#pragma once
#include "features/coach/reasons/plan.hpp"
