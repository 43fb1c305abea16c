/* The "plain LZ77" form of Microsoft's Xpress compression ([MS-XCA] 2.4), in which Windows packs buffers. */
#include "fg-etl-xpress.h"

#define SHORTEST_MATCH 3

/* A length that fills its field goes on in a wider one. Two matches share each byte of half-byte fields.
 * @spare_half: (inout): the half that is still unused, or -1 */
static guint64
read_match_length (FgBinary *in, guint length, int *spare_half)
{
  if (length < 7)
    return length;

  int half = *spare_half;
  *spare_half = -1;
  if (half < 0)
    {
      guint8 both = fg_binary_u8 (in);

      half = both & 15;
      *spare_half = both >> 4;
    }
  if (half < 15)
    return length + (guint) half;

  guint8 more = fg_binary_u8 (in);
  if (more < 255)
    return length + (guint) half + more;

  guint16 whole = fg_binary_u16 (in);
  return whole != 0 ? whole : fg_binary_u32 (in);
}

/* Returns: how many bytes were written, which is less than @size if @packed is cut or damaged. */
gsize
fg_etl_unpack_xpress (FgBinary packed, guint8 *out, gsize size)
{
  gsize done = 0;
  guint32 flags = 0;
  int spare_half = -1;

  for (guint n_flags = 0; done < size; flags <<= 1, n_flags--)
    {
      if (n_flags == 0)
        {
          flags = fg_binary_u32 (&packed);
          n_flags = 32;
        }
      if (flags >> 31 == 0)
        {
          out[done] = fg_binary_u8 (&packed);
          if (packed.has_failed)
            break;
          done++;
          continue;
        }

      guint16 match = fg_binary_u16 (&packed);
      gsize distance = (gsize) (match >> 3) + 1;
      guint64 length = read_match_length (&packed, match & 7, &spare_half) + SHORTEST_MATCH;
      if (packed.has_failed || distance > done)
        break;
      /* A match may overlap what it writes. */
      for (gsize end = done + (gsize) MIN (length, size - done); done < end; done++)
        out[done] = out[done - distance];
    }
  return done;
}
