#nullable enable
using System;

namespace Deem.Interop
{
    /// <summary>Managed values under numbers from 1, which C holds in place of pointers. Numbers are reused.</summary>
    internal sealed class Table<T>
    {
        private Slot[] _slots = new Slot[8];
        private int _firstFree;

        /// <summary>Every number in use is below this.</summary>
        public int End { get; private set; } = 1;

        public ref T this[int number] => ref _slots[number].Value;

        public bool Contains(int number) => (uint)number < (uint)End && _slots[number].IsUsed;

        /// <summary>The value is at first the one that the number had when it was removed, if any.</summary>
        public int Add()
        {
            int number = _firstFree;
            if (number != 0)
            {
                _firstFree = _slots[number].NextFree;
            }
            else
            {
                if (End == _slots.Length)
                {
                    Array.Resize(ref _slots, 2 * End);
                }
                number = End++;
            }
            _slots[number].IsUsed = true;
            return number;
        }

        public void Remove(int number)
        {
            _slots[number].IsUsed = false;
            _slots[number].NextFree = _firstFree;
            _firstFree = number;
        }

        private struct Slot
        {
            public T Value;
            public int NextFree;
            public bool IsUsed;
        }
    }
}
