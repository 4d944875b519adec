"""The short way: any game in six small operations. It adds no rules, and looks each action up in `next`."""
