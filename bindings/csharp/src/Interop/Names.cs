#nullable enable
using System.Collections.Generic;

namespace Deem.Interop
{
    /// <summary>One string for each name of the model, so that reading a name again makes no garbage.</summary>
    internal sealed unsafe class Names
    {
        // deem refuses two names with one hash.
        private readonly Dictionary<ulong, string> _byHash = new Dictionary<ulong, string>();

        public string? Find(byte* name)
        {
            if (name == null)
            {
                return null;
            }
            ulong hash = BoardKey.HashOf(name);
            if (!_byHash.TryGetValue(hash, out string? known))
            {
                _byHash[hash] = known = Utf8.Decode(name);
            }
            return known;
        }

        public void Clear() => _byHash.Clear();
    }
}
