"""A digest of an object, which changes if anything inside the object does.

A notebook's kernel loads this file by its path, so it imports nothing of ours.
"""

import io
import pickle
import sys
from hashlib import sha256
from types import FunctionType, ModuleType
from typing import Any


class Pickler(pickle.Pickler):
    def persistent_id(self, value: Any) -> Any:
        """What stands for a value whose own pickle would not do, or else None."""
        if isinstance(value, FunctionType | ModuleType | type):
            return value.__name__  # a lambda has no pickle
        # A table's pickle holds caches, which fill when the table is only read.
        pd = sys.modules.get("pandas")
        if pd and isinstance(value, pd.DataFrame | pd.Series | pd.Index):
            rows = pd.util.hash_pandas_object(value).to_numpy()
            return rows.tobytes(), str(pd.DataFrame(value).dtypes.to_dict())
        return None


def fingerprint(value: Any) -> str:
    Pickler(file := io.BytesIO()).dump(value)
    return sha256(file.getbuffer()).hexdigest()
