#pragma once

class Counter {
    int clicks = 0;

public:
    void click() { clicks++; }
    void reset() { clicks = 0; }
    int value() const { return clicks; }
};
