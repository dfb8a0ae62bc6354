"""A student who reads only the question, and works it out with none of our code."""

import re
from collections import Counter
from decimal import Context, Decimal, localcontext
from itertools import combinations, product

from lxml import html

NUMBER = r"-?\d+(?:\.\d+)?(?:e-?\d+)?"


def places(text):
    return [(Decimal(x), Decimal(y)) for x, y in re.findall(rf"\(({NUMBER}), ({NUMBER})\)", text)]


def number_after(words, text):
    return Decimal(re.search(rf"{words} ({NUMBER})", text)[1])


def mean(points):
    return tuple(sum(+value for value in column) / len(points) for column in zip(*points, strict=True))


class Student:
    """Each number that is read, and each step of arithmetic, is rounded to the stated digits, with halves one `way`."""

    def __init__(self, question, way):
        self.question, self.way = question, way
        self.stem, self.options = question.stem, question.options
        units = re.search(rf"deviations: ({NUMBER}) for x, ({NUMBER})", self.stem)
        self.units = [Decimal(unit) for unit in units.groups()] if units else [1, 1]

    def answer(self, kind):
        stated = re.search(r"keep (\w+) significant", self.stem)
        with localcontext(Context(int(stated[1].replace("four", "4")) if stated else 28, self.way)):
            answer = getattr(self, kind)()
        if within := re.search(rf"within ({NUMBER})(%?)", self.stem):
            # Rounded as roughly as the question allows.
            place = answer.adjusted() - 2 if within[2] else (2 * Decimal(within[1])).adjusted()
            return answer.quantize(Decimal(1).scaleb(place), self.way)
        return answer

    def gaps(self, one, other):
        return [(+a - +b) / +unit for a, b, unit in zip(one, other, self.units, strict=True)]

    def squared(self, one, other):
        return sum(gap * gap for gap in self.gaps(one, other))

    def distance(self, one, other):
        return sum(map(abs, self.gaps(one, other))) if "Manhattan" in self.stem else self.squared(one, other).sqrt()

    def nearest(self, point, centres):
        return min(range(len(centres)), key=lambda at: self.distance(point, centres[at]))

    @property
    def points(self):
        """From tables with a column for each point."""
        cells = html.fromstring(self.question.html).xpath
        columns = (cells(f"//tbody/tr[{row}]/td/text()") for row in (1, 2))
        return [tuple(Decimal(x.replace("−", "-")) for x in point) for point in zip(*columns, strict=True)]

    def steps(self, count):
        """The centroids and the labels at each step of k-means."""
        points, centroids = self.points, places(self.stem.partition("The start")[2].partition(").")[0] + ")")
        found = [(centroids, None)]
        while len(found) <= count:
            labels = [self.nearest(point, centroids) for point in points]
            found.append((centroids, labels))
            clusters = [
                [p for p, label in zip(points, labels, strict=True) if label == c] for c in range(len(centroids))
            ]
            centroids = [mean(members) if members else old for members, old in zip(clusters, centroids, strict=True)]
            found.append((centroids, labels))
        return found

    def inertia_at(self, step):
        centroids, labels = self.steps(step)[step]
        return sum(self.squared(point, centroids[label]) for point, label in zip(self.points, labels, strict=True))

    def clustered(self, place):
        """In the units that were clustered."""
        return place if self.units == [1, 1] else tuple(self.gaps(place, mean(self.points)))

    @property
    def factor(self):
        return number_after("Multiply by", self.stem)

    @property
    def column(self):
        return "xy".index(re.search(r"Give (?:only its|the) (\w)", self.stem)[1])

    def inertia(self):
        return self.factor * self.inertia_at(1)

    def fall(self):
        return self.factor * (self.inertia_at(2) - self.inertia_at(3))

    def square(self):
        return self.factor * self.squared(self.points[0], self.steps(2)[2][0][0])

    def centroid(self):
        return self.clustered(self.steps(2)[2][0][0])[0]

    def size(self):
        return Decimal(self.steps(1)[1][1].count(0))

    def closest(self, place):
        return min((x for x in self.options if places(x)), key=lambda x: self.squared(*places(x), place))

    def one(self):
        return [self.closest(self.clustered(self.steps(2)[2][0][0]))]

    def several(self):
        return [self.closest(self.clustered(centroid)) for centroid in self.steps(2)[2][0]]

    def order(self):
        return [self.closest(self.clustered(self.steps(2)[step][0][0])) for step in (0, 2)]

    def table(self):
        cluster, update = map(int, re.search(r"of centroid (\d) after update (\d)", self.stem).groups())
        return self.steps(2 * update)[2 * update][0][cluster - 1][self.column]

    def complete(self, one, other):
        return max(self.distance(*pair) for pair in product(one, other))

    def heights(self):
        clusters, found = [[point] for point in self.points], []
        while len(clusters) > 1:
            one, other = min(combinations(clusters, 2), key=lambda pair: self.complete(*pair))
            found.append(self.complete(one, other))
            clusters = [one + other, *(cluster for cluster in clusters if cluster not in (one, other))]
        return found[-1] - found[0]

    def assign(self):
        return [self.closest(*places(self.stem))]

    def move(self):
        start, *members = places(self.stem)
        count = number_after("Its", self.stem) if "add up to" in self.stem else len(members)
        earlier = number_after("It took", self.stem) if "It took" in self.stem else 0
        return (earlier * start[self.column] + sum(member[self.column] for member in members)) / (earlier + count)

    nudge = move

    def switch(self):
        numbers, centroids = re.findall(r"Centroid (\d+)", self.stem), places(self.stem)
        return [x for x in self.options if f"cluster {numbers[self.nearest(*places(x), centroids)]} " not in x]

    def swap(self):
        listed, count = places(self.stem), self.stem.count("Medoid ")

        def cost(option):
            medoids = listed[-count:]
            medoids[int(number_after("replaces medoid", option)) - 1] = places(option)[0]
            return sum(min(self.distance(point, medoid) for medoid in medoids) for point in listed[:-count])

        return [min(self.options, key=cost)]

    def share(self):
        given = re.findall(rf"weight ({NUMBER}), and density ({NUMBER})", re.sub(r",(?=\d)", "", self.stem))
        products = [Decimal(weight) * Decimal(density) for weight, density in given]
        return [self.options[products.index(max(products))]]

    def core(self):
        point, *others = places(self.stem)
        eps, least = number_after("eps is", self.stem), number_after("MinPts is", self.stem)
        counts = [int(count or 1) for count in re.findall(r"with (?:(\d+) points|only itself) within eps", self.stem)]
        reached = [count for other, count in zip(others, counts, strict=True) if self.distance(point, other) <= eps]
        return ["Core" if len(reached) + 1 >= least else "Border" if max(reached, default=0) >= least else "Noise"]

    def merge(self):
        lines = html.fromstring(self.question.html).xpath("//p")[-1].text_content().replace("−", "-").splitlines()
        clusters = {line.partition(":")[0]: places(" ".join(line.split())) for line in lines}
        return [min(self.options, key=lambda x: self.complete(*(clusters[name] for name in x.split(" and "))))]

    @property
    def matrix(self):
        """The last table of the stem, by the names of its rows and columns."""
        table = html.fromstring(self.question.html).xpath("//table")[-1]
        names = table.xpath("tbody/tr/th/text()")
        return dict(zip(product(names, names), map(Decimal, table.xpath("tbody/tr/td/text()")), strict=True))

    def linked(self, one, other):
        gaps = [self.matrix[pair] for pair in product(one, other)]
        return sum(gaps) / len(gaps) if "Average linkage" in self.stem else max(gaps)

    def matrix_merge(self):
        return [min(self.options, key=lambda x: self.linked(*(re.findall(r"\w+", one) for one in x.split(" and "))))]

    def matrix_swap(self):
        matrix, medoids = self.matrix, set(re.search(r"medoids are now: (.*?)\.", self.stem)[1].split(", "))

        def cost(option):
            after = medoids ^ set(option.split(" replaces "))
            return sum(min(matrix[row, medoid] for medoid in after) for row, other in matrix if row == other)

        return [min(self.options, key=cost)]

    def matrix_core(self):
        eps, least = number_after("eps is", self.stem), number_after("MinPts is", self.stem)
        near = [pair for pair, gap in self.matrix.items() if gap <= eps]
        cores = {row for row, count in Counter(row for row, _ in near).items() if count >= least}
        point = re.search(r"Is point (\w+)", self.stem)[1]
        return ["Core" if point in cores else "Border" if any((point, core) in near for core in cores) else "Noise"]

    def matrix_height(self):
        """Under complete linkage, the last merge is at the largest distance."""
        return max(self.matrix.values())


def guesses(questions):
    """For each way of choosing with no arithmetic, the option that it takes in each question."""

    def commonest(describe):
        """The option that looks as the right ones most often do in the other questions."""
        tally = Counter(describe(q, option) for q in questions for option in q.right)
        return [
            max(q.options, key=lambda option, q=q: tally[describe(q, option)] - (option in q.right)) for q in questions
        ]

    def repeats(question, option):
        return sum(other.split()[:2] == option.split()[:2] for other in question.options)

    return {
        "the commonest place": commonest(lambda question, option: question.options.index(option)),
        "the commonest words": commonest(lambda question, option: re.sub(r"\(.*\)", "", option)),
        "the words listed most": [max(q.options, key=lambda option, q=q: repeats(q, option)) for q in questions],
        "the longest": [max(question.options, key=len) for question in questions],
        "the shortest": [min(question.options, key=len) for question in questions],
    }
