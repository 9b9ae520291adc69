"""The opening of the document."""

from extsum.document import Budget, Document
from extsum.summary import Selector, Summary
from extsum.text.selection import distinct


class Lead:
    """Given `fixed`, as `lead-3` is, it takes that much whatever the budget."""

    def __init__(self, fixed: Budget | None = None) -> None:
        self.fixed = fixed

    def read(self, document: Document) -> Selector:
        def select(budget: Budget) -> Summary:
            budget = self.fixed or budget
            costs, chosen, spent = budget.costs(document), [], 0
            for index in distinct(document, range(len(document))):
                if not budget.admits(spent, costs[index]):
                    break
                chosen.append(index)
                spent += costs[index]
            return Summary(document, chosen)

        return select
