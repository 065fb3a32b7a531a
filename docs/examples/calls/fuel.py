def percent(fraction):
    top, bottom = map(int, fraction.split("/"))
    if top > bottom:
        raise ValueError("more than full")
    return 100 * top / bottom


class Tank:
    def __init__(self):
        self.litres = 0

    def fill(self, litres):
        self.litres += litres
